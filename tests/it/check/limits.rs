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
fn findings_past_the_limit_are_named_and_hide_no_other_rule() {
    let noise = "[custom.a]\ndecision = \"advise\"\nreason = \"Noise.\"\nphrases = [\"x\"]\n";
    let repo = Sandbox::with_table(&format!("{noise}{FLAG_TABLE}"));
    repo.write("a.txt", format!("{}FLAG\n", "x\n".repeat(200_001)));
    repo.run(&["check", "--files", "a.txt"])
        .exits(1)
        .says("over 200000 findings")
        .says("a.txt:200002:1: deny flag");
}
