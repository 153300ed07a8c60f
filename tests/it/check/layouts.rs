//! The ways in which git can lay out a repository.

use super::{NONE, flagged_repo, flags};
use crate::sandbox::{FLAG_TABLE, Sandbox};

/// Stages, then commits, a flagged line beside an old one.
#[track_caller]
fn judges_a_change(repo: &Sandbox) {
    repo.write(".concise.toml", FLAG_TABLE)
        .write("docs/a.md", "Old FLAG.\n")
        .commit("Add a");
    repo.write("docs/a.md", "Old FLAG.\n\nFLAG\n").stage();
    assert_eq!(flags(repo, &[]), ["docs/a.md:3:1"]);
    assert_eq!(flags(&repo.at("elsewhere"), &[]), ["docs/a.md:3:1"]);
    repo.commit("Extend a");
    assert_eq!(flags(repo, &[]), NONE);
    assert_eq!(flags(repo, &["HEAD~1.."]), ["docs/a.md:3:1"]);
}

#[test]
fn sha256() {
    let repo = Sandbox::empty();
    repo.git(&["init", "--object-format=sha256"]).ok();
    judges_a_change(&repo);
}

#[test]
fn reftable() {
    let repo = Sandbox::empty();
    // Git before 2.45 has no reftable, and the default format stands in.
    if repo.git(&["init", "--ref-format=reftable"]).code != 0 {
        repo.git(&["init"]).ok();
    }
    judges_a_change(&repo);
}

#[test]
fn split_and_version_4_indexes() {
    for (key, value) in [("core.splitIndex", "true"), ("feature.manyFiles", "true")] {
        let repo = Sandbox::new();
        repo.git(&["config", key, value]).ok();
        judges_a_change(&repo);
    }
}

#[test]
fn a_linked_worktree() {
    let repo = flagged_repo();
    repo.git(&["worktree", "add", "../linked"]).ok();
    judges_a_change(&repo.at("../linked"));
}

#[test]
fn a_submodule_is_judged_from_inside_and_skipped_from_outside() {
    let repo = flagged_repo();
    repo.git(&["clone", ".", "../library"]).ok();
    repo.git(&["submodule", "add", "../library", "library"])
        .ok();
    judges_a_change(&repo.at("library"));
    assert_eq!(flags(repo.stage(), &[]), NONE);
    assert_eq!(flags(&repo, &["--all"]), NONE);
}

#[test]
fn a_sparse_index() {
    let repo = flagged_repo();
    repo.write("far/away/b.md", "FLAG\n").commit("Add b");
    repo.git(&["sparse-checkout", "set", "--cone", "--sparse-index", "docs"])
        .ok();
    judges_a_change(&repo);
    assert!(flags(&repo, &["--all"]).contains(&"far/away/b.md:1:1".to_owned()));
    repo.git(&["reset", "--soft", "HEAD~3"]).ok();
    assert!(flags(&repo, &[]).contains(&"far/away/b.md:1:1".to_owned()));
}

#[test]
fn a_partial_clone_fetches_the_blobs_that_it_lacks() {
    let origin = flagged_repo();
    origin.write("a.md", "Old FLAG.\n").commit("Add a");
    origin
        .write("a.md", "Old FLAG.\n\nFLAG\n")
        .commit("Extend a");
    origin
        .git(&["config", "uploadpack.allowFilter", "true"])
        .ok();
    origin
        .git(&[
            "clone",
            "--no-local",
            "--filter=blob:none",
            ".",
            "../partial",
        ])
        .ok();
    assert_eq!(flags(&origin.at("../partial"), &["HEAD~1.."]), ["a.md:3:1"]);
}

#[test]
fn a_bare_repository_can_check_a_range() {
    let origin = flagged_repo();
    origin.write("a.md", "FLAG\n").commit("Add a");
    origin.git(&["clone", "--bare", ".", "../bare.git"]).ok();
    let bare = origin.at("../bare.git");
    assert_eq!(flags(&bare, &["HEAD~1.."]), ["a.md:1:1"]);
    bare.check(&[]).exits(2).says("no working tree");
}

#[test]
fn a_git_directory_named_by_the_environment() {
    let repo = flagged_repo();
    repo.write("a.md", "FLAG\n").stage();
    let call = repo.at("../outside").call("concise-git", &["check"]);
    let call = call
        .env("GIT_DIR", "../repo/.git")
        .env("GIT_WORK_TREE", "../repo");
    call.run().exits(1).says("a.md:1:1");
}
