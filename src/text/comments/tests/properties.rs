use super::hard_cases::SAMPLES;
use super::language;
use crate::text::Span;
use crate::text::comments::{LANGUAGES, Language, runs};

#[track_caller]
fn assert_sound(source: &str, language: &Language) {
    let mut end = 0;
    for run in runs(source, language) {
        let holds =
            |span: Span| source.get(span.start..span.end).is_some() && run.span.contains(span);
        let is_sound = end <= run.span.start
            && holds(run.span)
            && run
                .lines
                .iter()
                .all(|&line| holds(line) && !line.of(source).contains('\n'))
            && run.lines.len() == run.span.lines(source).count();
        assert!(is_sound, "{language:?}: {run:?} in {source:?}");
        end = run.span.end;
    }
}

/// Up to `longest` bytes from anywhere in `text`.
fn fragment<'a>(random: &mut fastrand::Rng, text: &'a str, longest: usize) -> &'a [u8] {
    let rest = &text.as_bytes()[random.usize(..text.len())..];
    &rest[..random.usize(..=longest).min(rest.len())]
}

#[test]
fn any_bytes_give_ordered_spans_on_character_boundaries() {
    let mut random = fastrand::Rng::with_seed(3);
    for (name, sample) in SAMPLES {
        for _ in 0..150 {
            let mut bytes = Vec::new();
            for _ in 0..random.usize(..16) {
                match random.u8(..8) {
                    0 => bytes.push(random.u8(..)),
                    1 => {
                        bytes.extend(["é", "日", "\n", "\\", "\u{feff}"][random.usize(..5)].bytes())
                    }
                    _ => bytes.extend(fragment(&mut random, sample, 12)),
                }
            }
            let source = String::from_utf8_lossy(&bytes);
            assert_sound(&source, language(name));
            assert_sound(&source, &LANGUAGES[random.usize(..LANGUAGES.len())]);
        }
    }
}

#[test]
fn a_file_may_end_anywhere() {
    for (name, sample) in SAMPLES {
        for (end, _) in sample.char_indices() {
            assert_sound(&sample[..end], language(name));
        }
    }
}

/// Each of these would stall a quadratic scanner, or overflow the stack in unbounded recursion.
#[test]
fn repeated_openers_neither_stall_nor_overflow() {
    for (name, opener) in [
        ("js", "`${"),
        ("js", "(/["),
        ("jsx", "(<a>{"),
        ("rs", "/* \n"),
        ("py", "f'{"),
        ("rb", "<<A "),
        ("rb", "(%w("),
        ("sh", "\"${"),
        ("sh", "\ncase "),
        ("pl", " s{"),
        ("lisp", "(defun a ("),
        ("html", "<!--\n"),
        ("yaml", "- "),
        ("sql", " as $$ as $a$"),
        ("lua", "[["),
        ("c", "/**/ "),
    ] {
        assert_sound(&opener.repeat(20_000), language(name));
    }
}
