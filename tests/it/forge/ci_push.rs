//! `check --ci` on a push to GitHub, where the event may give no usable base.

use super::ci::{ci, flagged};
use super::stand_in::{ZEROS, actions, on_topic, publish, push};

#[test]
fn a_zero_base_means_the_merge_base_with_the_default_branch() {
    let (repo, _) = on_topic("");
    let bad = repo.commit("Add a FLAG");
    let event = push("topic", ZEROS, &repo.commit("Add b"));
    publish(&repo, "topic");
    assert_eq!(flagged(&ci(&repo, "push", &event).exits(1)), [bad]);
    let run = actions(&repo, "push", &event, "text").run();
    run.says("new branch").says("merge base with origin/main");
}

#[test]
fn the_first_push_of_the_default_branch_only_advises() {
    let (repo, base) = on_topic("");
    let run = ci(&repo, "push", &push("main", ZEROS, &base)).ok();
    assert_eq!(flagged(&run), [base]);
}

#[test]
fn a_force_push_is_judged_from_the_default_branch() {
    let (repo, _) = on_topic("");
    let old = repo.commit("Add a");
    repo.git(&["reset", "-q", "--hard", "main"]).ok();
    let bad = repo.commit("Add a FLAG");
    let head = repo.commit("Add b");
    let gone = "1".repeat(40);
    for before in [&old, &gone] {
        assert_eq!(
            flagged(&ci(&repo, "push", &push("topic", before, &head))),
            [&*bad]
        );
    }
    let on_main = ci(&repo, "push", &push("main", &gone, &head));
    assert!(on_main.rules().contains(&"not-judged".to_owned()));
}

#[test]
fn a_deleted_branch_has_nothing_to_judge() {
    let (repo, base) = on_topic("");
    let run = actions(&repo, "push", &push("topic", &base, ZEROS), "text").run();
    run.ok().says("no commit and no text");
}
