//! One text and one table give one verdict, whichever way the text travels.
#![cfg(unix)]

use serde_json::Value;

use super::stand_in::{ZEROS, actions, add_gh, on_topic, pull_request};
use crate::sandbox::{BINARY, Run};

const TABLE: &str = "[rules.dash]\ndecision = \"deny\"\nreason = \"Ours.\"\n\
    [rules.wordiness]\ndecision = \"advise\"\nreason = \"Ours.\"\n\
    [rules.unmatched-claim]\ndecision = \"deny\"\nreason = \"Ours.\"\n";
const TITLE: &str = "Add a FLAG parser";
const BODY: &str = "You can now parse a file \u{2014} any file \u{2014} in order to check it.\n\n\
    - Adds tests for the parser.\n- `FLAG` is code.\n";

/// The findings without their source, which names the route.
fn verdict(run: Run) -> Vec<Value> {
    let mut findings = run.exits(1).findings();
    for finding in &mut findings {
        finding["source"].take();
    }
    findings
}

#[test]
fn check_gh_pre_push_and_ci_give_the_same_findings() {
    let (repo, base) = on_topic(TABLE);
    add_gh(&repo, "../home/bin/gh");
    let head = repo.write("src/a.rs", "fn a() {}\n").commit("Add a parser");
    repo.write("../body.md", BODY);

    let message = [
        "--message",
        "../body.md",
        "--kind",
        "pr",
        "--title",
        TITLE,
        "--base",
        "main",
    ];
    let expected = verdict(repo.check(&message));
    for rule in ["flag", "dash", "wordiness", "unmatched-claim"] {
        assert!(
            expected.iter().any(|found| found["rule"] == rule),
            "no {rule}"
        );
    }

    let gh = [
        "--format",
        "json",
        "gh",
        "pr",
        "create",
        "-t",
        TITLE,
        "-F",
        "../body.md",
    ];
    assert_eq!(verdict(repo.run(&gh)), expected, "gh");

    let event = pull_request(&base, &head, TITLE, Some(&BODY.replace('\n', "\r\n")));
    assert_eq!(
        verdict(actions(&repo, "pull_request", &event, "json").run()),
        expected,
        "CI"
    );

    let draft = repo.run(&["draft", "--path"]).ok().stdout;
    repo.write(draft.trim(), format!("{TITLE}\n\n{BODY}"));
    let hook = repo.call(
        BINARY,
        &["--format", "json", "hook", "pre-push", "origin", "url"],
    );
    let line = format!("refs/heads/topic {head} refs/heads/topic {ZEROS}\n");
    let in_draft: Vec<_> = expected.into_iter().map(below_title).collect();
    assert_eq!(verdict(hook.stdin(line).run()), in_draft, "pre-push");
}

/// A draft's lines are those of its file, where the title and a blank line come before the body.
fn below_title(mut finding: Value) -> Value {
    let above = if finding["field"] == "body" { 2 } else { 0 };
    for pointer in ["/line", "/end_line", "/fix/line", "/fix/end_line"] {
        if let Some(line) = finding.pointer_mut(pointer) {
            *line = (line.as_u64().unwrap() + above).into();
        }
    }
    finding
}
