//! `run`, and messages that cite its receipts.

use std::collections::BTreeSet;
use std::{fs, thread};

use super::{commit, guarded};
use crate::sandbox::{BINARY, Run, Sandbox};

const STALE: &str = "evidence-stale";

fn reference(run: &Run) -> String {
    let mut words = run.stderr.split_whitespace();
    words
        .find(|word| word.starts_with("run:"))
        .unwrap()
        .to_owned()
}

fn record(repo: &Sandbox, script: &str) -> String {
    reference(&repo.run(&["run", "--", "sh", "-c", script]))
}

fn citing(reference: &str) -> String {
    format!("Stop the timer\n\nThe tests pass ({reference}).")
}

#[test]
fn streams_and_status_pass_through_and_are_not_stored() {
    let repo = Sandbox::new();
    repo.script("job", "cat; echo \"$SECRET\" >&2; exit 3");
    let call = repo.call(BINARY, &["run", "--", "sh", "job", "--format", "x"]);
    let run = call
        .env("SECRET", "hunter2")
        .stdin("private")
        .run()
        .exits(3);
    assert_eq!(run.stdout, "private");
    assert!(run.stderr.starts_with("hunter2\n"));
    let name = reference(&run);
    let stored = repo.read(&format!(".git/concise-git/receipts/{}.json", &name[4..]));
    assert!(
        !stored.contains("hunter2")
            && !stored.contains("private")
            && stored.contains("\"version\":1")
    );
    repo.run(&["run", "--show", &name])
        .ok()
        .says("sh job --format x")
        .says("exit 3");
    let shown = repo
        .run(&["run", "--format", "json", "--show", &name[4..]])
        .ok()
        .json();
    assert_eq!(shown["exit"], 3);
}

#[test]
fn failures_of_our_own_are_exit_2() {
    let repo = Sandbox::new();
    repo.run(&["run", "--", "no-such-program"])
        .exits(2)
        .says("no-such-program");
    repo.run(&["run", "--show", "run:00000000"])
        .exits(2)
        .says("--list");
    repo.run(&["run", "--show", "../../config"]).exits(2);
    Sandbox::empty()
        .run(&["run", "--", "touch", "ran"])
        .exits(2)
        .says("repository");
    let name = record(&repo, "true");
    repo.write(
        &format!(".git/concise-git/receipts/{}.json", &name[4..]),
        "{\"version\":2}",
    );
    repo.run(&["run", "--show", &name]).exits(2).says("Upgrade");
}

#[test]
fn concurrent_runs_in_two_worktrees_all_leave_receipts() {
    let repo = Sandbox::with_table("");
    repo.git(&["worktree", "add", "-q", "../w"]).ok();
    let places = [repo.clone(), repo.at("../w")];
    let names: BTreeSet<_> = thread::scope(|scope| {
        let each = places.iter().cycle().take(8);
        let runs: Vec<_> = each
            .map(|place| scope.spawn(|| record(place, "true")))
            .collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    });
    let listed = repo.run(&["run", "--list"]).ok().stdout;
    assert_eq!((names.len(), listed.lines().count()), (8, 8));
    assert!(names.iter().all(|name| listed.contains(name)));
}

#[test]
fn a_run_on_the_work_tree_holds_once_that_is_committed() {
    let repo = guarded();
    repo.git(&["config", "core.autocrlf", "input"]).ok();
    repo.write("edited.c", "a\n")
        .write("gone.c", "b\n")
        .write("now-a-directory", "c\n")
        .commit("Start");
    fs::remove_file(repo.path("gone.c")).unwrap();
    fs::remove_file(repo.path("now-a-directory")).unwrap();
    repo.write("edited.c", "d\r\n")
        .write("now-a-directory/nëw file.c", "e\n")
        .write("scratch.log", "f\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink("edited.c", repo.path("link")).unwrap();
    let before = (
        fs::read(repo.path(".git/index")).unwrap(),
        repo.git(&["count-objects"]).stdout,
    );
    let name = record(&repo.at("now-a-directory"), "true");
    assert_eq!(
        before,
        (
            fs::read(repo.path(".git/index")).unwrap(),
            repo.git(&["count-objects"]).stdout
        )
    );

    repo.git(&["add", "-A", "--", ".", ":!scratch.log"]).ok();
    commit(&repo, &citing(&name)).ok().omits(STALE);
    repo.check(&["HEAD"]).ok().omits(STALE);
}

#[test]
fn any_later_change_makes_the_receipt_stale() {
    for change in [
        "echo b > a.c",
        "rm a.c",
        "mv a.c b.c",
        "echo b > b.c",
        "echo b > new.c",
    ] {
        let repo = guarded();
        repo.write("a.c", "a\n").commit("Start");
        let name = record(repo.write("new.c", "a\n"), "true");
        repo.call("sh", &["-c", change]).run().ok();
        commit(repo.stage(), &citing(&name)).ok().says(STALE);
        repo.check(&["HEAD"]).ok().says(STALE);
    }
}

#[test]
fn a_success_cannot_rest_on_a_missing_failed_or_killed_run() {
    let repo = guarded();
    let killed = repo.run(&["run", "--", "sh", "-c", "kill -9 $$"]);
    #[cfg(unix)]
    assert_eq!(killed.code, 137);
    for name in [
        "run:0123abcd".to_owned(),
        record(&repo, "false"),
        reference(&killed),
    ] {
        commit(&repo, &citing(&name)).exits(1).says("evidence-ref");
    }
    repo.commit(&citing("run:0123abcd"));
    repo.check(&["HEAD"]).ok();
}

#[cfg(unix)]
#[test]
fn an_interrupt_waits_for_the_command_and_keeps_its_receipt() {
    let repo = Sandbox::new();
    let run = |script| repo.run(&["run", "--", "sh", "-c", script]);
    run("kill -INT $PPID; exit 3")
        .exits(3)
        .says("failed with exit 3");
    let stopped = run("kill -INT $PPID; kill -INT $$");
    reference(&stopped.exits(-1).says("killed by signal 2"));
}
