//! `install`, `uninstall` and `status` in a repository with no other hooks.

use std::{env, fs};

use super::{assert_guarded, commit, guarded, lines_to_add, publish};
use crate::sandbox::{BINARY, FLAG_TABLE, Run, Sandbox};

/// Commits as a GUI client would, with none of the user's own directories on PATH.
fn commit_from_gui(repo: &Sandbox, message: &str) -> Run {
    let inherited = env::var_os("PATH").unwrap();
    let bare = env::split_paths(&inherited).filter(|entry| !entry.join("concise-git").exists());
    let call = repo.call("git", &["commit", "--allow-empty", "-m", message]);
    call.env("PATH", env::join_paths(bare).unwrap()).run()
}

#[test]
fn install_and_uninstall_leave_no_trace() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    publish(&repo);
    let config = repo.read(".git/config");
    repo.run(&["status"]).exits(1).says("concise-git install");
    repo.run(&["install", "--dry-run"]).ok().says("would write");
    assert!(!repo.path(".git/hooks/commit-msg").exists());
    assert_eq!(repo.read(".git/config"), config);

    repo.at("sub").run(&["install"]).ok();
    repo.run(&["install"]).ok().says("already");
    repo.run(&["status"])
        .ok()
        .says(".git/hooks/pre-push")
        .says(".concise.toml");
    assert!(!repo.path(".git/hooks/pre-commit").exists());
    assert_guarded(&repo);

    repo.run(&["uninstall"]).ok();
    repo.run(&["uninstall"]).ok().says("nothing");
    commit(&repo, "Add FLAG").ok();
    assert_eq!(repo.read(".git/config"), config);
}

#[test]
fn a_second_install_repairs_each_kind_of_damage() {
    let hook = ".git/hooks/commit-msg";
    for damage in [
        r#"rm "$0""#,
        r#": > "$0""#,
        r#"chmod -x "$0""#,
        r#"head -n 3 "$0" > part; cat part > "$0""#,
        r#"sed '$d' "$0" > part; cat part > "$0""#,
        r#"awk '{ printf "%s\r\n", $0 }' "$0" > part; cat part > "$0""#,
    ] {
        let repo = guarded();
        repo.call("sh", &["-c", damage, hook]).run().ok();
        repo.run(&["status"]).exits(1).says("concise-git install");
        repo.run(&["install"]).ok();
        repo.run(&["status"]).ok();
        commit(&repo, "Add FLAG").exits(1).says("A test word.");
    }
}

#[test]
fn a_repair_saves_lines_that_someone_added() {
    let repo = guarded();
    let edited = repo
        .read(".git/hooks/pre-push")
        .replace("exec ", "make lint\nexec ");
    repo.write(".git/hooks/pre-push", &edited);
    let said = repo.run(&["install"]).ok().stdout;
    let saved = said
        .split_whitespace()
        .find(|word| word.contains("refused"))
        .unwrap();
    assert_eq!(repo.read(saved), edited);
}

#[test]
fn worktrees_and_submodules_use_their_own_directories() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    repo.git(&["worktree", "add", "-q", "../w"]).ok();
    repo.git(&["clone", "-q", ".", "../library"]).ok();
    repo.git(&["submodule", "add", "-q", "../library", "inner"])
        .ok();
    for place in [repo.at("inner"), repo.at("../w")] {
        place.run(&["status"]).exits(1);
        place.run(&["install"]).ok();
        place.write("a.md", "A FLAG.\n").stage();
        commit(&place, "Add FLAG")
            .exits(1)
            .says("a.md:1:3")
            .says(":1:5");
    }
    assert!(repo.path(".git/modules/inner/hooks/commit-msg").exists());
    assert!(repo.path(".git/hooks/commit-msg").exists());
}

#[test]
fn a_repositorys_own_hooks_path_is_honoured() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    publish(&repo);
    repo.git(&["config", "core.hooksPath", "tools/hooks"]).ok();
    repo.at("sub").run(&["install"]).ok().says("tools/hooks");
    assert_guarded(&repo);
}

#[test]
fn a_committed_copy_of_our_script_is_accepted_and_left_alone() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    repo.git(&["config", "core.hooksPath", ".githooks"]).ok();
    repo.run(&["install"]).ok();
    repo.commit("Share the hooks");
    repo.run(&["status"]).ok();
    repo.run(&["uninstall"])
        .exits(1)
        .says(".githooks/commit-msg");
    repo.run(&["install"]).ok();
    commit_from_gui(&repo, "Add FLAG")
        .exits(1)
        .says("A test word.");
    assert_eq!(repo.git(&["status", "--short"]).stdout, "");
}

#[test]
fn a_machine_wide_directory_is_left_alone() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    publish(&repo);
    repo.script("../home/hooks/pre-commit", "true");
    repo.git(&["config", "--global", "core.hooksPath", "~/hooks"])
        .ok();
    repo.run(&["install"]).exits(1).says("machine-wide");
    assert_eq!(fs::read_dir(repo.home().join("hooks")).unwrap().count(), 1);
    for hook in ["commit-msg", "pre-push"] {
        repo.script(&format!("../home/hooks/{hook}"), &lines_to_add(&repo, hook));
    }
    repo.run(&["status"]).ok();
    assert_guarded(&repo);
}

#[cfg(unix)]
#[test]
fn no_write_follows_a_link_out_of_the_repository() {
    let repo = Sandbox::new();
    let outside = repo.at("../outside").path("");
    fs::remove_dir_all(repo.path(".git/hooks")).ok();
    std::os::unix::fs::symlink(&outside, repo.path(".git/hooks")).unwrap();
    repo.run(&["install"]).exits(1).says("symbolic link");
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn hooks_that_are_turned_off_are_reported() {
    let repo = guarded();
    repo.git(&["config", "core.hooksPath", "/dev/null"]).ok();
    repo.run(&["status"]).exits(1).says("turns hooks off");
    repo.run(&["install"]).exits(1).says("turns hooks off");
}

#[test]
fn a_gui_client_finds_the_recorded_binary_or_is_told_why_not() {
    let repo = guarded();
    commit_from_gui(&repo, "Add FLAG")
        .exits(1)
        .says("A test word.");
    commit_from_gui(&repo, "Add the parser").ok();
    repo.git(&["config", "concise-git.path", "/gone/concise-git"])
        .ok();
    commit_from_gui(&repo, "Add the lexer")
        .exits(1)
        .says("/gone/concise-git")
        .says("To uninstall");
    repo.run(&["status"]).exits(1).says("concise-git install");
}

#[test]
fn status_names_a_broken_table() {
    let repo = guarded();
    repo.write(".concise.toml", "[rules.nonsense]\n");
    repo.run(&["status"])
        .exits(1)
        .says(".concise.toml:1")
        .says("commit-msg");
}

#[test]
fn status_names_a_since_that_would_fail_every_push() {
    let repo = guarded();
    repo.write(".concise.toml", "since = 'deadbeef'\n");
    repo.run(&["status"]).exits(1).says("names no commit");
}

#[test]
fn outside_a_repository_each_command_says_so() {
    for command in ["install", "uninstall", "status", "draft"] {
        Sandbox::empty()
            .call(BINARY, &[command])
            .run()
            .exits(2)
            .says("not in a git repository");
    }
}
