//! Hooks that were there before ours.

use super::{assert_guarded, commit, lines_to_add, publish};
use crate::sandbox::{FLAG_TABLE, Sandbox};

const COMMIT_MSG: &str = ".git/hooks/commit-msg";

#[test]
fn an_earlier_hook_keeps_its_name_arguments_and_siblings() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    let body = r#"here=$(dirname "$0"); . "$here/lib/name.sh"
        echo "$(basename "$0") $1 $name" > "$here/../../seen"; echo ran >> "$here/log""#;
    repo.script(COMMIT_MSG, body)
        .write(".git/hooks/lib/name.sh", "name=sibling");
    let before = repo.read(COMMIT_MSG);
    repo.run(&["install"]).ok().says("runs first");
    repo.run(&["install"]).ok();
    commit(&repo, "Add FLAG").exits(1);
    commit(&repo, "Add the parser").ok();
    assert_eq!(
        repo.read("seen"),
        "commit-msg .git/COMMIT_EDITMSG sibling\n"
    );
    assert_eq!(repo.read(".git/hooks/log"), "ran\nran\n");

    repo.run(&["uninstall"]).ok();
    assert_eq!(repo.read(COMMIT_MSG), before);
    assert!(!repo.path(".git/hooks.before-concise-git").exists());
    commit(&repo, "Add FLAG").ok();
    assert_eq!(repo.read(".git/hooks/log"), "ran\nran\nran\n");
}

#[test]
fn it_runs_first_so_its_edits_are_judged() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    repo.script(COMMIT_MSG, r#"printf '\nA FLAG.\n' >> "$1""#);
    repo.run(&["install"]).ok();
    commit(&repo, "Add the parser").exits(1).says("A FLAG.");
}

#[test]
fn an_earlier_pre_push_gets_every_line_and_can_still_refuse() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    publish(&repo);
    repo.script(
        ".git/hooks/pre-push",
        r#"{ echo "$1"; cat; } > ../seen; test ! -e ../stop"#,
    );
    repo.run(&["install"]).ok();
    assert_guarded(&repo);
    repo.git(&["push", "origin", "main:a", "main:b"]).ok();
    let seen = repo.read("../seen");
    assert!(
        seen.starts_with("origin\nrefs/heads/main ") && seen.lines().count() == 3,
        "{seen}"
    );
    repo.write("../stop", "")
        .git(&["push", "origin", "main:c"])
        .exits(1);
}

#[test]
fn a_backup_is_never_overwritten() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    for name in ["first", "second", "second"] {
        repo.script(COMMIT_MSG, &format!("echo {name} >> ../ran"));
        repo.run(&["install"]).ok();
    }
    commit(&repo, "Add the parser").ok();
    assert_eq!(repo.read("../ran"), "first\nsecond\n");
    repo.run(&["uninstall"]).ok().says("older hook stays");
    assert!(repo.read(COMMIT_MSG).contains("second"));
    assert!(
        repo.read(".git/hooks.before-concise-git/commit-msg")
            .contains("first")
    );
}

#[cfg(unix)]
#[test]
fn a_hook_that_was_off_stays_off() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    repo.write(COMMIT_MSG, "#!/bin/sh\nexit 1\n")
        .run(&["install"])
        .ok();
    commit(&repo, "Add the parser").ok();
}

#[cfg(unix)]
#[test]
fn a_symlinked_hook_runs_and_its_target_is_untouched() {
    for (script, target) in [("tools/all", "../../tools/all"), (".git/hooks/all", "all")] {
        let repo = Sandbox::with_table(FLAG_TABLE);
        repo.script(script, r#"basename "$0" > ../ran"#);
        let before = repo.read(script);
        std::os::unix::fs::symlink(target, repo.path(COMMIT_MSG)).unwrap();
        repo.run(&["install"]).ok();
        commit(&repo, "Add FLAG").exits(1);
        assert_eq!(repo.read("../ran"), "commit-msg\n");
        repo.run(&["uninstall"]).ok();
        assert_eq!(repo.read(script), before);
        assert_eq!(
            repo.path(COMMIT_MSG).read_link().unwrap().to_str(),
            Some(target)
        );
    }
}

#[test]
fn a_tracked_hook_is_not_edited_and_the_printed_lines_share_its_stdin() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    repo.script(".githooks/pre-push", "cat > ../seen")
        .commit("Add a hook");
    publish(&repo);
    repo.git(&["config", "core.hooksPath", ".githooks"]).ok();
    repo.run(&["install"]).exits(1).says("tracked");
    assert_eq!(repo.git(&["diff"]).stdout, "");

    let lines = lines_to_add(&repo, "pre-push");
    repo.script(
        ".githooks/pre-push",
        "cat > ../seen\nconcise-git hook pre-push \"$@\"",
    );
    repo.run(&["status"]).exits(1).says("stdin");
    repo.script(".githooks/pre-push", &format!("{lines}cat > ../seen"))
        .commit("Call the judge");
    repo.run(&["status"]).ok();
    assert_guarded(&repo);
    assert!(repo.read("../seen").starts_with("refs/heads/main "));
}

#[test]
fn gits_variables_reach_an_earlier_hook_in_a_worktree() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    repo.write("a.md", "One.\n").commit("Add the guide");
    repo.script(COMMIT_MSG, "git diff --cached --name-only > ../staged");
    repo.run(&["install"]).ok();
    repo.git(&["worktree", "add", "-q", "../w"]).ok();
    let worktree = repo.at("../w");
    worktree
        .write("a.md", "Two.\n")
        .git(&["commit", "-am", "Count on"])
        .ok();
    assert_eq!(repo.read("../staged"), "a.md\n");
}
