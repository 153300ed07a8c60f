//! Bodies that reach gh from stdin, a pipe, the draft or the editor, and fixes on the way.
#![cfg(unix)]

use super::stand_in::{gh, sent, with_gh};
use crate::sandbox::{FLAG_TABLE, Sandbox};

const FIXING: &str = "fix = [\"gh\"]\n[rules.dash]\ndecision = \"deny\"\nreason = \"Ours.\"\n";

#[test]
fn stdin_that_was_judged_still_reaches_gh() {
    let repo = with_gh(FLAG_TABLE);
    let body = "\u{feff}One.\r\n\r\nTwo.\r\n";
    gh(&repo, "pr comment 1 -F -").stdin(body).run().ok();
    assert_eq!(repo.read("../home/gh.stdin"), body);
}

#[test]
fn a_body_file_that_can_be_read_only_once_still_reaches_gh() {
    let repo = with_gh(FLAG_TABLE);
    let call = || gh(&repo, "pr comment 1 -F /dev/stdin");
    call().stdin("FLAG").run().exits(1);
    call().stdin("Fine.").run().ok();
    assert_eq!(repo.read("../home/gh.body"), "Fine.");
}

fn with_draft(text: &str) -> (Sandbox, String) {
    let repo = with_gh(FLAG_TABLE);
    repo.git(&["switch", "-qc", "topic"]).ok();
    let path = repo.run(&["draft", "--path"]).ok().stdout.trim().to_owned();
    repo.write(&path, text);
    (repo, path)
}

#[test]
fn the_draft_is_sent_and_set_aside_once_the_pull_request_exists() {
    let (repo, path) = with_draft("Add a parser\n\nYou can now parse.\n");
    gh(&repo, "pr create").env("GH_STATUS", "1").run().exits(1);
    gh(&repo, "pr create --dry-run").run().ok();
    gh(&repo, "pr create --fill").run().ok().omits(&path);
    gh(&repo, "pr create -t Mine -b Mine.")
        .run()
        .ok()
        .omits(&path);
    assert!(repo.path(&path).exists());
    gh(&repo, "pr create -d").run().ok().says(&path);
    let expected = "pr|create|-d|--title|Add a parser|--body|You can now parse.\n";
    assert_eq!(sent(&repo).unwrap().join("|"), expected);
    assert!(!repo.path(&path).exists());
}

#[test]
fn a_refused_draft_stays_and_a_given_title_wins() {
    let (repo, path) = with_draft("A FLAG\n\nYou can now parse.\n");
    let run = gh(&repo, "pr create").run().exits(1);
    run.says(&path).says("concise-git draft").omits("kept in");
    assert_eq!(sent(&repo), None);
    gh(&repo, "pr create -t Mine").run().ok();
    assert!(!sent(&repo).unwrap().join(" ").contains("FLAG"));
}

#[test]
fn text_typed_in_the_editor_is_judged() {
    let repo = with_gh(FLAG_TABLE);
    repo.script("../home/bin/my editor", r#"printf '%b' "$TYPED" > "$2""#);
    let scissors = "\\n------------------------ >8 ------------------------\\nA FLAG hint";
    let edit = |line: &str, prefill: &str, typed: &str| {
        let call = gh(&repo, line).env("GH_EDITOR", "'my editor' --wait");
        call.env("PREFILL", prefill).env("TYPED", typed).run()
    };
    let run = edit("pr comment 1 --editor", "", "A FLAG.");
    run.exits(1)
        .says("A test word.")
        .says("kept in")
        .omits("--title");
    assert_eq!(sent(&repo), None);
    edit("pr comment 1 --editor", "", "Fine.").ok();
    let titled = |text: &str| {
        edit(
            "issue create --editor",
            scissors,
            &format!("{text}{scissors}"),
        )
    };
    titled("A FLAG\\nFine.")
        .exits(1)
        .says("move that to `--title`");
    titled("Fine\\nFine.").ok();
}

#[test]
fn an_opted_in_table_fixes_what_is_sent_and_says_so() {
    let repo = with_gh(FIXING);
    let (dashed, fixed) = ("It works \u{2014} mostly.", "It works, mostly.");
    let run = gh(&repo, &format!("issue create -t Fine --body='{dashed}'")).run();
    run.ok().says("dash");
    assert_eq!(sent(&repo).unwrap()[4], format!("--body={fixed}"));

    gh(&repo, "pr comment 1 -F -").stdin(dashed).run().ok();
    assert_eq!(repo.read("../home/gh.stdin"), fixed);

    repo.write("b.md", dashed);
    gh(&repo, "pr comment 1 -F b.md").run().ok();
    assert_eq!(repo.read("../home/gh.body"), fixed);
    assert_eq!(repo.read("b.md"), dashed);

    repo.script("../home/bin/ed", &format!("printf '{dashed}' > \"$1\""));
    let run = gh(&repo, "pr comment 1 --editor").env("EDITOR", "ed").run();
    run.ok().says("dash");
    assert_eq!(repo.read("../home/typed.md"), fixed);
}

#[test]
fn nothing_is_fixed_unless_the_table_asks() {
    let repo = with_gh(&FIXING.replace("\"gh\"", "\"commit-msg\""));
    gh(&repo, "pr comment 1 -b 'It works \u{2014} mostly.'")
        .run()
        .exits(1);
}
