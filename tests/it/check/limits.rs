//! Extreme input. Each of these once took quadratic time or unbounded memory.

use crate::sandbox::{FLAG_TABLE, Sandbox};

#[test]
fn a_long_run_of_one_mark_hides_nothing_after_it() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    for mark in ["[", "<", "{", ">", "`", "*"] {
        let text = format!("Add it\n\nA {}\n\nFLAG\n", mark.repeat(100_000));
        for kind in ["commit", "pr"] {
            assert_eq!(repo.judge(kind, &text).places("flag"), ["-:5:1"], "{mark}");
        }
    }
}

#[test]
fn one_paragraph_may_hold_thousands_of_findings() {
    let repo = Sandbox::with_table("[rules.ascii]\ndecision = \"advise\"\nreason = \"Ours.\"\n");
    let text = format!(
        "Add it\n\n{}",
        "All tests pass. It\u{2019}s in. ".repeat(5_000)
    );
    let run = repo.judge("commit", text);
    assert_eq!(run.places("unbacked-done").len(), 5_000);
    assert_eq!(run.places("ascii").len(), 5_000);
}

#[test]
fn findings_past_the_limit_are_named_and_hide_no_other_rule() {
    let noise = "[custom.a]\ndecision = \"advise\"\nreason = \"Noise.\"\nphrases = [\"x\"]\n";
    let repo = Sandbox::with_table(&format!("{noise}{FLAG_TABLE}"));
    repo.write("a.txt", format!("{}FLAG\n", "x\n".repeat(200_001)));
    repo.run(&["check", "--files", "a.txt"])
        .exits(1)
        .says("over 200000 findings")
        .says("a.txt:200002:1: deny flag");
}
