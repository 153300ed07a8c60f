//! The facts about a change that reach the judge.

use super::{NONE, code};
use crate::sandbox::Sandbox;

const RULE: &str = "unmatched-claim";
const TABLE: &str =
    "[rules.unmatched-claim]\ndecision = \"advise\"\nreason = \"Claims must hold.\"\n";
const ADDS_TESTS: &str = "Fix the parser\n\nAdds tests for the empty case.\n";
const UPDATES_DOCS: &str = "Fix the parser\n\nUpdates the docs for the empty case.\n";
const MODULE: &str =
    "fn parse() {}\n\n#[cfg(test)]\nmod tests {\n    fn empty() {\n        one();\n    }\n}\n";

/// Whether a stored commit that turns [`MODULE`] into `source` leaves the message's claim unmatched.
fn is_unmatched(source: &str, message: &str) -> bool {
    let repo = Sandbox::with_table(TABLE);
    repo.write("src/a.rs", MODULE).commit("Add a");
    repo.write("src/a.rs", source).commit(message);
    !repo.check(&["HEAD"]).places(RULE).is_empty()
}

#[test]
fn tests_inside_a_source_file_are_tests() {
    assert!(is_unmatched(&MODULE.replace("parse", "read"), ADDS_TESTS));
    assert!(!is_unmatched(
        &MODULE.replace("one();", "one();\n        two();"),
        ADDS_TESTS
    ));
}

#[test]
fn doc_comments_are_docs() {
    assert!(is_unmatched(&MODULE.replace("parse", "read"), UPDATES_DOCS));
    assert!(!is_unmatched(
        &format!("/// Empty input gives nothing.\n{MODULE}"),
        UPDATES_DOCS
    ));
}

#[test]
fn any_edited_comment_or_help_text_may_be_the_docs_but_not_the_readme() {
    for body in [
        "{\n    // Empty is fine.\n    go();\n}",
        "{ set_help(\"Reads keys\") }",
    ] {
        let source = MODULE.replacen("{}", body, 1);
        assert!(!is_unmatched(&source, UPDATES_DOCS), "{body}");
        assert!(
            is_unmatched(&source, "Fix the parser and update the README"),
            "{body}"
        );
    }
}

#[test]
fn changed_code_that_speaks_of_tests_may_be_one() {
    for (name, unmatched) in [
        ("SELF_TEST_4", false),
        ("runTests", false),
        ("latest", true),
    ] {
        let source = MODULE.replace("parse", name);
        assert_eq!(is_unmatched(&source, ADDS_TESTS), unmatched, "{name}");
    }
}

#[test]
fn a_script_in_an_unknown_language_may_hold_tests() {
    let repo = Sandbox::with_table(TABLE);
    repo.write("tools/layout", "TEST_3=wide\n")
        .commit(ADDS_TESTS);
    assert_eq!(repo.check(&["HEAD"]).places(RULE), NONE);
    repo.write("tools/layout", "TEST_3=wide\nwidth=3\n")
        .commit(ADDS_TESTS);
    assert_eq!(repo.check(&["HEAD"]).places(RULE).len(), 1);
}

#[test]
fn a_prepared_text_has_facts_only_with_a_base() {
    let repo = Sandbox::with_table(TABLE);
    repo.git(&["switch", "-c", "topic"]).ok();
    repo.write("src/a.rs", code("a", 3)).commit("Add a");
    repo.write("../body", ADDS_TESTS);
    let claims = |base: &[&str]| {
        repo.check(&[&["--message", "../body"], base].concat())
            .places(RULE)
    };
    assert_eq!(claims(&[]), NONE);
    assert_eq!(claims(&["--base", "main"]).len(), 1);
    repo.write("tests/a.rs", code("t", 3)).commit("Test a");
    assert_eq!(claims(&["--base", "main"]), NONE);
    assert_eq!(claims(&["--base", "main..topic~1"]).len(), 1);
    repo.check(&["--message", "../body", "--base", "nope"])
        .exits(2)
        .says("nope");
}

#[test]
fn an_amend_may_rest_on_the_commit_that_it_replaces() {
    let repo = Sandbox::with_table(TABLE);
    repo.write("../message", ADDS_TESTS);
    let claims = || {
        repo.run(&["hook", "commit-msg", "../message", "--format", "json"])
            .places(RULE)
    };
    repo.write("src/a.rs", code("a", 3)).stage();
    assert_eq!(claims().len(), 1);
    repo.write("tests/a.rs", code("t", 3)).commit("Add a");
    repo.write("src/a.rs", code("a", 4)).stage();
    assert_eq!(claims(), NONE);
}

#[test]
fn the_headings_of_the_repositorys_own_templates_pass() {
    let body = "Readers can now drop the cache.\n\n### Overview\n\n- It is dropped on exit.\n";
    let form = "body:\n  - type: textarea\n    attributes:\n      label: Overview\n";
    let templates = [
        ("pr", ".github/PULL_REQUEST_TEMPLATE.md", "## Overview\n"),
        (
            "pr",
            ".gitlab/merge_request_templates/Default.md",
            "## Overview\r\n",
        ),
        ("issue", ".github/ISSUE_TEMPLATE/bug.yml", form),
    ];
    for (kind, path, template) in templates {
        let repo = Sandbox::new();
        assert_eq!(repo.judge(kind, body).places("stock-label").len(), 1);
        assert_eq!(
            repo.write(path, template)
                .judge(kind, body)
                .places("stock-label"),
            NONE,
            "{path}"
        );
    }
}

#[test]
fn a_stored_commit_may_cite_another_clones_receipt() {
    let repo = Sandbox::new();
    repo.commit("Add the parser\n\nThe tests pass (run:deadbeef).");
    repo.run(&["check", "HEAD"])
        .ok()
        .says("run:deadbeef was not checked")
        .says("no findings");
}
