//! What holds for every text, checked on seeded random ones.

use concise_git::outbound::{self, Style};
use fastrand::Rng;

use crate::sandbox::{BINARY, Sandbox};

/// Each of these must come through every fix byte for byte.
const KEPT_WORDS: &[&str] = &[
    "`a \u{2014} in order to \u{2019}\u{2026}`",
    "\"so \u{2014} in order to see\u{2026} it\u{2019}s\"",
    "https://example.com/a\u{2014}b\u{2019}c\u{2026}d",
    "[in order to \u{2014} x](https://example.com/\u{2013})",
    "3\u{2013}5",
    "10 \u{2013} 20",
    "2019\u{2013}2021",
];
const KEPT_BLOCKS: &[&str] = &[
    "```\n## Summary\nx \u{2014} y in order to\u{200b}\nGenerated with Claude Code\n```",
    "> You said \u{2014} in order to see\u{2026}",
    "Co-authored-by: Claude O\u{2019}Test <claude@example.com>",
];
const WORDS: &[&str] = &[
    "the",
    "cache",
    "works",
    "It",
    "and",
    "but",
    "is",
    "mostly",
    "caf\u{e9}",
    "\u{2014}",
    "\u{2013}",
    "a\u{2014}b",
    "in order to",
    "In order to",
    "in\norder to",
    "due to the fact that",
    "it\u{2019}s",
    "wait\u{2026}",
    "\u{201c}so\u{201d}",
    "ze\u{200b}ro",
    "\u{200b}",
    "done.",
    "so,",
    "(aside)",
    "**bold**",
    "\u{2192}",
];
const BLOCKS: &[&str] = &[
    "## Summary",
    "## Risks",
    "### Notes",
    "N/A",
    "---",
    "Generated with Claude Code",
    "Co-Authored-By: Claude <noreply@anthropic.com>",
];

fn pick(random: &mut Rng, list: &[&'static str]) -> &'static str {
    list[random.usize(..list.len())]
}

fn text(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut blocks = Vec::new();
    for _ in 0..random.usize(1..7) {
        let mut words = vec![pick(random, &["The", "We", "- The", "1. It"])];
        for _ in 0..random.usize(1..12) {
            let list = if random.u8(..5) == 0 {
                KEPT_WORDS
            } else {
                WORDS
            };
            words.push(pick(random, list));
        }
        blocks.push(match random.u8(..6) {
            0 => pick(random, KEPT_BLOCKS).to_owned(),
            1 | 2 => pick(random, BLOCKS).to_owned(),
            _ => words.join(" "),
        });
    }
    blocks.join("\n\n") + "\n"
}

#[track_caller]
fn assert_safe(fix: impl Fn(&str) -> String, text: &str) {
    let once = fix(text);
    assert_eq!(fix(&once), once, "from {text:?}");
    for kept in KEPT_WORDS.iter().chain(KEPT_BLOCKS) {
        let count = |text: &str| text.matches(kept).count();
        assert_eq!(
            count(&once),
            count(text),
            "{kept:?} in {text:?}, now {once:?}"
        );
    }
}

#[test]
fn fixing_twice_equals_fixing_once_and_spares_what_is_not_prose() {
    let style = Style::default();
    for text in (0..300).map(text) {
        for fix in [
            outbound::scrub,
            outbound::tighten,
            outbound::strip_empty_sections,
        ] {
            assert_safe(fix, &text);
        }
        assert_safe(|text| style.body(text), &text);
    }
}

#[test]
fn the_same_holds_for_the_command_on_commits_and_files() {
    let rules = "dash ascii hidden-characters attribution wordiness empty-section stock-label";
    let entry = |rule| format!("[rules.{rule}]\ndecision = \"advise\"\nreason = \"Ours.\"\n");
    let repo = Sandbox::with_table(&rules.split(' ').map(entry).collect::<String>());
    for seed in 0..8 {
        let text: String = (0..12)
            .map(|part| text(1_000 + 12 * seed + part) + "\n")
            .collect();
        let fix = |kind, text: &str| {
            let call = repo.call(BINARY, &["fix", "--message", "-", "--kind", kind]);
            call.stdin(text).run().stdout
        };
        for kind in ["commit", "doc"] {
            assert_ne!(fix(kind, &text), text);
            assert_safe(|text| fix(kind, text), &text);
        }
    }
}

#[test]
fn line_ends_never_change_the_result() {
    for text in (0..100).map(text) {
        let crlf = |text: &str| text.replace('\n', "\r\n");
        assert_eq!(outbound::scrub(&crlf(&text)), crlf(&outbound::scrub(&text)));
    }
}

#[test]
fn a_clip_is_a_stable_start_that_splits_no_fence_or_link() {
    for seed in 0..600 {
        let (text, budget) = (text(seed), Rng::with_seed(seed).usize(..200));
        let kept = outbound::clip_bare(&text, budget);
        assert!(text.starts_with(&kept), "{kept:?} from {text:?}");
        assert_eq!(kept.matches('`').count() % 2, 0, "{kept:?}");
        assert_eq!(
            kept.matches('[').count(),
            kept.matches("/\u{2013})").count(),
            "{kept:?}"
        );
        assert_eq!(outbound::clip_bare(&kept, budget), kept);
    }
}
