//! The ids in .pre-commit-hooks.yaml, under the real pre-commit and prek.

use super::{commit, publish};
use crate::sandbox::{BINARY, FLAG_TABLE, Run, Sandbox};

const MANIFEST: &str = include_str!("../../../.pre-commit-hooks.yaml");
const TABLE: &str = "[[exemptions]]\npaths = [\"vendor/**\"]\nreason = \"Not ours.\"\n\
    [custom.hint]\ndecision = \"advise\"\nreason = \"A test hint.\"\nphrases = [\"HINT\"]\n";

/// A published repository with one old `FLAG`, whose config takes the three `-system` ids.
fn adopted(program: &str, options: &str) -> Sandbox {
    let repo = Sandbox::with_table(&format!("{FLAG_TABLE}{TABLE}"));
    let source = repo.at("../source");
    source.git(&["init", "-q"]).ok();
    let revision = source
        .write(".pre-commit-hooks.yaml", MANIFEST)
        .commit("Add the manifest");
    let config = format!(
        "default_install_hook_types: [pre-commit, commit-msg, pre-push]\nexclude: ^skipped/\n\
        repos:\n- repo: {}\n  rev: {revision}\n  hooks:\n  - {{id: concise-git-system, {options}}}\n  \
        - id: concise-git-commit-msg-system\n  - id: concise-git-pre-push-system\n",
        source.path("").display(),
    );
    repo.write(".pre-commit-config.yaml", config)
        .write("vendor/keep.md", "Kept.\n");
    repo.write("old.md", "An old FLAG.\n")
        .commit("Adopt the framework");
    publish(&repo);
    repo.call(program, &["install"]).run().ok();
    repo
}

fn guards_commits_and_pushes(program: &str) {
    let repo = adopted(program, "");
    repo.run(&["status"]).ok().says(program);
    repo.write("old.md", "An old FLAG.\n\nA new FLAG.\n")
        .stage();
    commit(&repo, "Extend the guide")
        .exits(1)
        .says("old.md:3:7")
        .omits("old.md:1");
    repo.write("old.md", "An old FLAG.\n\nA HINT.\n");
    repo.write("vendor/a.md", "A FLAG.\n")
        .write("skipped/a.md", "A FLAG.\n")
        .stage();
    commit(&repo, "Add FLAG")
        .exits(1)
        .says("COMMIT_EDITMSG:1:5");
    commit(&repo, "Extend the guide").ok().says("old.md:3:3");
    repo.git(&["push"]).ok();
    repo.commit("Add FLAG");
    repo.git(&["push"]).exits(1).says("Add FLAG");
    repo.git(&["switch", "-q", "--orphan", "fresh"]).ok();
    repo.git(&[
        "checkout",
        "main",
        "--",
        ".concise.toml",
        ".pre-commit-config.yaml",
    ])
    .ok();
    repo.commit("Start a FLAG");
    repo.git(&["push", "origin", "fresh"])
        .exits(1)
        .says("Start a FLAG");
}

fn runs_by_hand(program: &str) {
    let repo = adopted(program, "");
    let run = |arguments: &[&str]| repo.call(program, &[&["run"], arguments].concat()).run();
    run(&["--all-files"])
        .ok()
        .says("old.md:1:8")
        .says("as advice");
    repo.git(&["switch", "-qc", "topic"]).ok();
    repo.write("new.md", "A FLAG.\n").commit("Add a page");
    run(&["--all-files"])
        .exits(1)
        .says("new.md:1:3")
        .says("origin/main")
        .omits("old.md");
    run(&["--from-ref", "main", "--to-ref", "HEAD"])
        .exits(1)
        .says("new.md:1:3");
    repo.write("later.md", "Plain.\n")
        .commit("Add another page");
    run(&["--from-ref", "HEAD~", "--to-ref", "HEAD"]).ok();

    let audit = adopted(program, "args: [--whole-files]");
    audit
        .call(program, &["run", "--all-files"])
        .run()
        .exits(1)
        .says("old.md:1:8");
}

#[test]
#[ignore = "needs pre-commit"]
fn pre_commit_guards_commits_and_pushes() {
    guards_commits_and_pushes("pre-commit");
}

#[test]
#[ignore = "needs prek"]
fn prek_guards_commits_and_pushes() {
    guards_commits_and_pushes("prek");
}

#[test]
#[ignore = "needs pre-commit"]
fn pre_commit_runs_by_hand() {
    runs_by_hand("pre-commit");
}

#[test]
#[ignore = "needs prek"]
fn prek_runs_by_hand() {
    runs_by_hand("prek");
}

fn entry(repo: &Sandbox, arguments: &[&str]) -> Run {
    let entry = ["hook", "--framework", "pre-commit"];
    repo.call(BINARY, &[&entry, arguments].concat()).run()
}

#[test]
fn named_files_are_never_a_vacuous_pass() {
    let repo = Sandbox::with_table(&format!("{FLAG_TABLE}{TABLE}"));
    repo.write("old.md", "A FLAG.\n")
        .write("vendor/a.md", "A FLAG.\n")
        .commit("Add pages");
    entry(&repo, &["old.md", "vendor/a.md"])
        .ok()
        .says("old.md:1:3")
        .says("as advice")
        .omits("vendor/a.md");
    entry(&repo, &["--whole-files", "old.md"]).exits(1);
    repo.git(&["switch", "-qc", "topic"]).ok();
    repo.write("-new.md", "A FLAG.\n").commit("Add a page");
    entry(&repo, &["-new.md", "old.md"])
        .exits(1)
        .says("-new.md:1:3")
        .omits("old.md");
}

#[test]
fn each_id_has_a_system_twin() {
    let entries: Vec<_> = MANIFEST.split("\n- id: ").skip(1).map(str::trim).collect();
    assert_eq!(entries.len(), 6);
    for pair in entries.chunks(2) {
        let built = pair[0].replacen('\n', "-system\n", 1);
        assert_eq!(built.replace("language: rust", "language: system"), pair[1]);
    }
}

#[test]
fn the_root_manifest_is_a_package_that_the_framework_can_install() {
    let manifest: toml::Table = include_str!("../../../Cargo.toml").parse().unwrap();
    assert_eq!(manifest["package"]["name"].as_str(), Some("concise-git"));
}

#[test]
fn status_names_a_listed_stage_that_was_never_installed() {
    let repo = Sandbox::new();
    repo.write(
        ".pre-commit-config.yaml",
        "repos:\n- hooks:\n  - id: concise-git-commit-msg\n",
    );
    repo.run(&["status"])
        .exits(1)
        .says("pre-commit install -t commit-msg");
}
