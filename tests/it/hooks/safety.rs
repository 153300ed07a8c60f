//! Control characters, links out of the repository, a full disk and a closed pipe.

use std::os::unix::fs::symlink;
use std::{fs, io};

use super::{commit, guarded};
use crate::sandbox::{BINARY, FLAG_TABLE, Run, Sandbox};

/// Runs the binary where no file can grow. A write then kills it, unless `survives`.
fn on_a_full_disk(repo: &Sandbox, command: &str, survives: bool) -> Run {
    let trap = if survives { "trap '' XFSZ;" } else { "" };
    let script = format!("{trap} ulimit -f 0; exec concise-git {command}");
    repo.call("sh", &["-c", &script]).run()
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let repo = guarded();
    let text = "A FLAG \u{1b}]0;title\u{7} \u{9b} \u{202e}.";
    repo.write("a\u{1b}[2J\r.md", text).stage();
    let mut runs = vec![
        commit(&repo, text),
        repo.run(&["check", text]),
        repo.run(&["check", "--files", text]),
        repo.run(&["rules", text]),
    ];
    repo.run(&["run", "--", "true", text]).ok();
    runs.push(repo.run(&["run", "--list"]));
    for format in ["text", "json", "github", "sarif", "gitlab"] {
        runs.push(repo.run(&["check", "--format", format]).exits(1));
    }
    for run in runs {
        let is_raw = |letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}';
        let output = run.output();
        assert!(!output.contains(is_raw), "{output:?}");
        assert!(
            output.contains("\\u001b") || output.contains("%1B"),
            "{output}"
        );
    }
}

#[test]
fn no_line_of_text_or_of_an_error_is_a_workflow_command() {
    let repo = Sandbox::with_table(&format!("{FLAG_TABLE}message = '::warning::forged'"));
    repo.write("::warning::forged.md", "A FLAG.\n").stage();
    let found = repo.run(&["check"]).exits(1);
    repo.write(".concise.toml", "\"a\\n ::warning::forged\" = 1");
    for run in [found, repo.run(&["check"]).exits(2)] {
        let output = run.says(":warning::forged").output();
        assert!(
            !output
                .lines()
                .any(|line| line.trim_start().starts_with("::")),
            "{output}"
        );
    }
}

#[test]
fn state_is_never_written_through_a_link() {
    let table = format!("{FLAG_TABLE}[checkers.c]\ncommand = ['true']\nreason = 'r'");
    let repo = Sandbox::with_table(&table);
    repo.run(&["install"]).ok();
    let outside = repo.at("../outside").path("");
    symlink(&outside, repo.path(".git/concise-git")).unwrap();
    repo.run(&["draft", "--path"])
        .exits(2)
        .says("symbolic link");
    repo.run(&["policy", "trust", "c"])
        .exits(2)
        .says("symbolic link");
    repo.run(&["run", "--", "true"])
        .ok()
        .says("no receipt was kept");
    commit(&repo, "Add FLAG")
        .exits(1)
        .says("--file .git/COMMIT_EDITMSG");
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}

#[test]
fn neither_a_table_nor_a_kept_hook_is_written_through_a_link() {
    let repo = Sandbox::new();
    let outside = repo.at("../outside").path("");
    symlink(outside.join("table"), repo.path(".concise.toml")).unwrap();
    repo.run(&["init"]).exits(2);
    symlink(&outside, repo.path(".git/hooks.before-concise-git")).unwrap();
    repo.script(".git/hooks/commit-msg", "true");
    repo.run(&["install"]).exits(2).says("symbolic link");
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}

#[test]
fn an_install_that_is_cut_short_leaves_the_old_hook_whole() {
    for survives in [true, false] {
        let repo = Sandbox::with_table(FLAG_TABLE);
        repo.script(".git/hooks/commit-msg", "echo earlier >&2");
        let old = repo.read(".git/hooks/commit-msg");
        // Git's own write would fail first, and ours is the one under test.
        let git = repo.call("sh", &["-c", "command -v git"]).run().stdout;
        let stand_in = format!("[ \"$2\" = --local ] || exec '{}' \"$@\"", git.trim());
        repo.script("../home/bin/git", &stand_in);
        let run = on_a_full_disk(&repo, "install", survives);
        assert_ne!(run.code, 0);
        assert_eq!(run.stderr.contains("free space"), survives);
        assert_eq!(repo.read(".git/hooks/commit-msg"), old);

        fs::remove_file(repo.home().join("bin/git")).unwrap();
        repo.run(&["install"]).ok();
        commit(&repo, "Add FLAG").exits(1).says("earlier");
        repo.run(&["uninstall"]).ok();
        assert_eq!(repo.read(".git/hooks/commit-msg"), old);
    }
}

#[test]
fn an_init_that_is_cut_short_leaves_no_half_table() {
    let repo = Sandbox::new();
    on_a_full_disk(&repo, "init", true)
        .exits(2)
        .says("free space")
        .omits(".concise-git-");
    assert_eq!(repo.git(&["status", "--short"]).stdout, "");
    assert_ne!(on_a_full_disk(&repo, "init", false).code, 0);
    assert!(!repo.path(".concise.toml").exists());
    repo.run(&["init"]).ok();
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let repo = guarded();
    repo.write("a.md", "A FLAG.\n").stage();
    for (arguments, code) in [
        (&["check"][..], 1),
        (&["check", "--format", "json"], 1),
        (&["rules"], 0),
        (&["status"], 0),
        (&["generate", "man"], 0),
        (&["--help"], 0),
    ] {
        let (_, writer) = io::pipe().unwrap();
        let ended = repo
            .call(BINARY, arguments)
            .command
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (ended.status.code(), ended.stderr),
            (Some(code), Vec::new()),
            "{arguments:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_is_lost_fails_the_run() {
    let repo = Sandbox::new();
    let call = repo.call("sh", &["-c", "concise-git check --format json > /dev/full"]);
    call.run().exits(2).says("cannot write the output");
}
