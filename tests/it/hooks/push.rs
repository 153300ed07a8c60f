//! Real `git push` to a bare repository.

use super::{guarded, publish};
use crate::sandbox::{BINARY, Sandbox};

fn published() -> Sandbox {
    let repo = guarded();
    publish(&repo);
    repo
}

#[test]
fn new_messages_and_lines_are_judged() {
    let repo = published();
    repo.write("a.md", "Plain.\n").commit("Add the guide");
    assert_eq!(repo.git(&["push", "-q"]).ok().output(), "");
    assert_eq!(repo.git(&["push", "-q"]).ok().output(), "");
    repo.write("a.md", "Plain.\n\nA FLAG.\n")
        .commit("Extend FLAG");
    repo.git(&["push"])
        .exits(1)
        .says("a.md:3:3")
        .says("Extend FLAG")
        .says("--amend");
}

#[test]
fn every_ref_is_judged_and_each_commit_once() {
    let repo = published();
    repo.git(&["branch", "a"]).ok();
    repo.git(&["switch", "-qc", "b"]).ok();
    repo.commit("Add FLAG");
    repo.git(&["branch", "c"]).ok();
    let refusal = repo.git(&["push", "origin", "a", "b", "c"]).exits(1);
    assert_eq!(refusal.stderr.matches(":1:5").count(), 1, "{refusal:?}");
}

#[test]
fn a_remote_tip_that_was_never_fetched_is_no_obstacle() {
    let repo = published();
    repo.git(&["clone", "-q", "../origin.git", "../other"]).ok();
    let other = repo.at("../other");
    other.commit("Add theirs");
    other.git(&["push", "-q"]).ok();
    repo.commit("Add FLAG");
    repo.git(&["push", "-f"]).exits(1).says("Add FLAG");
    repo.git(&["commit", "--amend", "--allow-empty", "-m", "Add ours"])
        .ok();
    repo.git(&["push", "-f"]).ok();
}

#[test]
fn deletions_tags_and_odd_ref_names_are_understood() {
    let repo = published();
    repo.git(&["push", "origin", "main:side"]).ok();
    repo.git(&["push", "origin", ":side"]).ok();
    repo.git(&["tag", "blob", "HEAD:.concise.toml"]).ok();
    repo.git(&["push", "origin", "blob"]).ok();
    repo.commit("Add FLAG");
    repo.git(&["tag", "-am", "Release", "v1"]).ok();
    repo.git(&["push", "origin", "v1"])
        .exits(1)
        .says("Add FLAG");
    repo.git(&["push", "origin", "main@{0 seconds ago}:refs/heads/x"])
        .exits(1)
        .says("Add FLAG");
}

#[test]
fn the_draft_of_the_pushed_branch_is_judged() {
    let repo = published();
    repo.git(&["switch", "-qc", "fix/retry"]).ok();
    repo.commit("Stop the timer");
    let path = repo.run(&["draft", "--path"]).ok().stdout;
    repo.write(path.trim(), "Stop the timer\n\nIt fired a FLAG twice.\n");
    for source in ["fix/retry", "HEAD"] {
        repo.git(&["push", "origin", source]).exits(1).says(":3:12");
    }
    repo.git(&["push", "origin", "main:other"]).ok();
    repo.write(path.trim(), "Stop the timer\n\nIt fired twice.\n");
    repo.git(&["push", "origin", "fix/retry"]).ok();
}

#[test]
fn draft_opens_the_editor_and_judges_the_result() {
    let repo = guarded();
    let edit = |editor| {
        repo.call(BINARY, &["draft"])
            .env("GIT_EDITOR", editor)
            .run()
    };
    edit("echo 'Add FLAG' >").exits(1).says("A test word.");
    edit("echo 'Add the parser' >").ok();
    edit("false").exits(2).says("editor");
    let path = repo.run(&["draft", "--path"]).ok().stdout;
    assert_eq!(repo.read(path.trim()), "Add the parser\n");
    repo.git(&["switch", "-q", "--detach"]).ok();
    repo.run(&["draft", "--path"]).exits(2).says("branch");
}

#[test]
fn input_that_git_did_not_write_is_an_error() {
    let call = guarded();
    let call = call.call(BINARY, &["hook", "pre-push", "origin", "url"]);
    call.stdin("not what git writes\n")
        .run()
        .exits(2)
        .says("pre-push");
}

#[test]
fn a_blank_draft_is_no_draft_however_it_was_saved() {
    let repo = published();
    let path = repo.run(&["draft", "--path"]).ok().stdout;
    for blank in [&b"\n"[..], b"\xef\xbb\xbf\r\n", b"\xff\xfe\r\0\n\0"] {
        repo.write(path.trim(), blank);
        let edit = repo.call(BINARY, &["draft"]).env("GIT_EDITOR", "true");
        edit.run().ok().says("Judged nothing");
    }
}
