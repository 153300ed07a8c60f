//! `rules`, and the files that are generated from the catalogue.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::{FLAG_TABLE, Sandbox};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn updating() -> bool {
    std::env::var_os("UPDATE_GENERATED").is_some_and(|value| value == "1")
}

#[track_caller]
fn assert_current(path: &str, content: &str) {
    if updating() {
        fs::write(project(path), content).unwrap();
    }
    let committed = fs::read_to_string(project(path)).unwrap_or_default();
    assert!(
        committed.replace("\r\n", "\n") == content,
        "{path} is out of date: run `UPDATE_GENERATED=1 cargo test generated`"
    );
}

fn file_names(directory: &Path) -> Vec<String> {
    let entries = fs::read_dir(directory).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn the_rule_pages_are_current() {
    let scratch = Sandbox::empty();
    scratch.run(&["rules", "--pages", "."]).ok();
    if updating() {
        fs::remove_dir_all(project("docs/rules")).ok();
        fs::create_dir_all(project("docs/rules")).unwrap();
    }
    let pages = file_names(&scratch.path("."));
    for page in &pages {
        assert_current(&format!("docs/rules/{page}"), &scratch.read(page));
    }
    assert_eq!(file_names(&project("docs/rules")), pages);
}

#[test]
fn the_schema_is_current() {
    let schema = Sandbox::empty().run(&["generate", "schema"]).ok().stdout;
    assert_current("policy/schema.json", &schema);
}

#[test]
#[ignore = "needs check-jsonschema"]
fn the_schema_takes_valid_tables_only() {
    let repo = Sandbox::new();
    repo.write("schema.json", repo.run(&["generate", "schema"]).ok().stdout);
    let validates = |table: &str| {
        repo.write("t.toml", table);
        let mut command = Command::new("check-jsonschema");
        command.arg("--schemafile").arg(repo.path("schema.json"));
        command
            .arg(repo.path("t.toml"))
            .output()
            .unwrap()
            .status
            .success()
    };
    let starter = repo
        .run(&["init", "--preset", "strict", "--dry-run"])
        .ok()
        .stdout;
    let exemption = "[[exemptions]]\npaths = ['a']\nreason = 'r'\nuntil = 2027-06-30";
    assert!(validates(&format!(
        "fix = ['gh']\n{starter}{FLAG_TABLE}{exemption}"
    )));
    assert!(!validates(&starter.replace("max-lines", "max-line")));
    assert!(!validates("[rules.dash]\ndecision = 'deny'"));
}

#[test]
fn rules_lists_the_decisions_in_force() {
    let repo = Sandbox::with_table(&format!(
        "{FLAG_TABLE}[rules.dash]\ndecision = 'deny'\nreason = 'r'"
    ));
    let rules = repo.run(&["rules", "--format", "json"]).ok().findings();
    let named = |name: &str| rules.iter().find(|rule| rule["name"] == name).unwrap();
    let keys: Vec<_> = named("dash").as_object().unwrap().keys().collect();
    assert_eq!(
        keys,
        [
            "name", "code", "group", "kinds", "decision", "weight", "catches", "why"
        ]
    );
    assert_eq!(
        (&named("dash")["decision"], &named("ascii")["decision"]),
        (&"deny".into(), &"off".into())
    );
    assert!(named("flag")["code"].is_null());
    repo.run(&["rules"])
        .ok()
        .says("comment-length")
        .says("flag")
        .says(".concise.toml");
}

#[test]
fn rules_explains_one_rule() {
    let repo = Sandbox::with_table(&format!(
        "{FLAG_TABLE}[rules.comment-length]\nreason = 'Use docs.'\nmax-lines = 7"
    ));
    repo.run(&["rules", "CG101"])
        .ok()
        .says("comment-length")
        .says("Use docs.")
        .says("max-lines = 7");
    repo.run(&["rules", "flag"]).ok().says("A test word.");
    assert_eq!(
        repo.run(&["rules", "dash", "--format", "json"])
            .ok()
            .findings()
            .len(),
        1
    );
    repo.run(&["rules", "coment-length"])
        .exits(2)
        .says("Did you mean `comment-length`?");
}
