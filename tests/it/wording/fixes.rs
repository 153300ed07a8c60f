//! What `fix` writes, and what it leaves alone.

use super::advising;
use crate::sandbox::{BINARY, Sandbox};

fn fixed(repo: &Sandbox, kind: &str, text: &str) -> String {
    let call = repo.call(BINARY, &["fix", "--message", "-", "--kind", kind]);
    call.stdin(text).run().ok().stdout
}

#[track_caller]
fn assert_fixes(rule: &str, pairs: &[(&str, &str)]) {
    let repo = advising(&[rule]);
    for (before, after) in pairs {
        assert_eq!(fixed(&repo, "pr", before), *after);
        assert_eq!(fixed(&repo, "pr", after), *after);
    }
}

#[track_caller]
fn assert_keeps(rule: &str, texts: &[&str]) {
    let repo = advising(&[rule]);
    for text in texts {
        assert_eq!(fixed(&repo, "pr", text), *text);
    }
}

#[test]
fn a_wordy_phrase_shrinks_and_keeps_its_capital() {
    assert_fixes(
        "wordiness",
        &[
            ("In order to search, sort.", "To search, sort."),
            (
                "Wait due to the fact that it is cold.",
                "Wait because it is cold.",
            ),
            (
                "Despite the fact that it is cold, read it.",
                "Although it is cold, read it.",
            ),
            (
                "Rotate each and every log on a daily basis.",
                "Rotate every log daily.",
            ),
        ],
    );
}

#[test]
fn a_wordy_phrase_stays_where_the_short_form_would_change_the_sense() {
    assert_keeps(
        "wordiness",
        &[
            "Keep the rows in order to avoid a second sort.",
            "The delay is due to the fact that the cache is cold.",
            "It is first and foremost a parser.",
            "The job failed with the exception of the first worker.",
            "The parser has the ability to read tabs.",
            "The help says \"in order to search\".",
        ],
    );
}

#[test]
fn a_fix_across_a_wrapped_comment_keeps_the_markers() {
    let repo = advising(&["wordiness"]);
    repo.write(
        "a.rs",
        "// Sort the keys in order\n// to search them.\nfn a() {}\n",
    );
    repo.stage().run(&["fix"]).ok();
    assert_eq!(
        repo.read("a.rs"),
        "// Sort the keys to\n// search them.\nfn a() {}\n"
    );
}

#[test]
fn hidden_characters_go_in_any_language() {
    assert_fixes(
        "hidden-characters",
        &[
            ("A par\u{200b}\u{200c}ser.", "A parser."),
            ("Allow \u{202e}admin\u{202c} in.", "Allow admin in."),
            ("Done.\u{e0068}\u{e0069}", "Done."),
            ("\u{41a}\u{44d}\u{200b}\u{448}", "\u{41a}\u{44d}\u{448}"),
            ("A \u{1f3f4}\u{e0068}\u{e0069} flag.", "A \u{1f3f4} flag."),
        ],
    );
}

#[test]
fn hidden_characters_stay_where_a_script_an_emoji_or_code_needs_them() {
    assert_keeps(
        "hidden-characters",
        &[
            "A \u{1f3f4}\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f} flag.",
            "A \u{1f3f3}\u{fe0f}\u{200d}\u{1f308} flag.",
            "\u{915}\u{94d}\u{200d}\u{937}",
            "\u{e20}\u{e32}\u{e29}\u{e32}\u{200b}\u{e44}\u{e17}\u{e22}",
            "\u{5e9}\u{5dc}\u{5d5}\u{5dd} C++\u{200e}",
            "Match `a\u{200b}b` and \"a\u{200b}b\".",
        ],
    );
}

#[test]
fn a_dash_becomes_the_mark_that_its_tail_needs() {
    let repo = advising(&["dash"]);
    for (head, mark, tail) in [
        (
            "It shares the lock",
            ";",
            "moving it into the struct would need a copy.",
        ),
        (
            "It rests on a convention",
            ":",
            "members that use it must opt in.",
        ),
        (
            "It rests on a convention",
            ";",
            "members depending on it must opt in.",
        ),
        (
            "It fell back to the default",
            ",",
            "dropping other fields like the name.",
        ),
        (
            "It fell back",
            ",",
            "dropping the fields that the user had set.",
        ),
        ("Note: it ran twice", ",", "three times in the help page."),
        (
            "Note: it needs a flag",
            ",",
            "the same flag the table already has.",
        ),
        ("It reads three formats", ":", "JSON, TOML and YAML."),
    ] {
        let text = format!("{head} \u{2014} {tail}");
        assert_eq!(fixed(&repo, "pr", &text), format!("{head}{mark} {tail}"));
    }
}

#[test]
fn a_credited_name_keeps_its_apostrophe_in_any_paragraph() {
    let credit = "Co-authored-by: Ada O\u{2019}Test <ada@example.com>";
    let text = format!("Read tabs\n\n{credit}\n\nIt\u{2019}s done.\n");
    assert_eq!(
        fixed(&advising(&["ascii"]), "commit", &text),
        format!("Read tabs\n\n{credit}\n\nIt's done.\n")
    );
}
