//! `init`, its presets and the import of `concise.json`.

use crate::sandbox::{FLAG_TABLE, Sandbox};

const BUDGETS: [&str; 3] = ["body-length", "comment-length", "file-length"];

fn table(repo: &Sandbox) -> toml::Table {
    repo.read(".concise.toml").parse().unwrap()
}

/// The rules that the written table denies beside the budgets, sorted.
fn denied(repo: &Sandbox) -> String {
    let table = table(repo);
    let mut rules: Vec<_> = (table["rules"].as_table().unwrap().iter())
        .filter(|(_, entry)| entry["decision"].as_str() == Some("deny"))
        .map(|(name, _)| name.as_str())
        .collect();
    assert!(BUDGETS.iter().all(|budget| rules.contains(budget)));
    rules.retain(|rule| !BUDGETS.contains(rule));
    rules.sort_unstable();
    rules.join(" ")
}

fn init(arguments: &[&str]) -> Sandbox {
    let repo = Sandbox::new();
    repo.at("inside").run(&[&["init"], arguments].concat()).ok();
    repo.run(&["policy"]).ok();
    repo
}

#[test]
fn each_preset_denies_its_rules() {
    assert_eq!(denied(&init(&[])), "");
    #[rustfmt::skip]
    let presets = [
        ("minimal", "chatbot sycophancy"),
        ("ste", "copula hedging ste wordiness"),
        ("technical", "chatbot closers contrast filler inflation structure sycophancy transitions vocabulary"),
        ("default", "chatbot closers contrast filler formatting inflation structure sycophancy transitions vocabulary"),
        ("ryan", "chatbot closers contrast copula filler formatting hedging inflation structure sycophancy transitions vocabulary wordiness"),
        ("all", "chatbot closers contrast copula filler formatting hedging inflation ste structure sycophancy transitions vocabulary wordiness"),
    ];
    for (preset, rules) in presets {
        assert_eq!(denied(&init(&["--preset", preset])), rules, "{preset}");
    }
    let strict = denied(&init(&["--preset", "strict"]));
    assert!(strict.contains("dash") && strict.contains("ascii") && !strict.contains("attribution"));
    Sandbox::new()
        .run(&["init", "--preset", "strcit"])
        .exits(2)
        .says("'strict'");
}

#[test]
fn technical_allows_ordinary_engineering_words() {
    let text = "Add robust error handling";
    let matches = |preset| {
        let findings = init(&["--preset", preset]).judge("commit", text).findings();
        findings.iter().any(|found| found["match"] == "robust")
    };
    assert!(matches("default") && !matches("technical"));
}

#[test]
fn advise_leaves_no_rule_denying() {
    let rules = init(&["--preset", "strict", "--advise"]).run(&["rules", "--format", "json"]);
    assert!(
        rules
            .findings()
            .iter()
            .all(|rule| rule["decision"] != "deny")
    );
}

#[test]
fn it_counts_the_commits_that_it_would_have_refused() {
    let repo = Sandbox::new();
    repo.commit("Start");
    repo.commit("Add a cache \u{2014} a small one");
    repo.write(
        "a.rs",
        "// The lock\n// is held\n// by the queue.\nfn f() {}\n",
    )
    .commit("Add a lock");
    let run = repo.run(&["init", "--preset", "strict", "--dry-run"]).ok();
    assert!(run.stdout.parse::<toml::Table>().is_ok() && !repo.path(".concise.toml").exists());
    run.says("refused 2 of the last 3 commits");
    repo.run(&["init"])
        .ok()
        .says("refused 1 of the last 3 commits")
        .says("comment-length")
        .says("--advise");
}

#[test]
fn it_works_in_a_shallow_clone() {
    let repo = Sandbox::new();
    for subject in ["Start", "Go on", "Finish"] {
        repo.commit(subject);
    }
    repo.git(&["clone", "-q", "--no-local", "--depth=2", ".", "../shallow"])
        .ok();
    repo.at("../shallow")
        .run(&["init"])
        .ok()
        .says("0 of the last 1 commit");
}

#[test]
fn it_never_overwrites_a_table() {
    for path in [".concise.toml", "policy/concise.toml"] {
        let repo = Sandbox::new();
        repo.write(path, FLAG_TABLE)
            .run(&["init"])
            .exits(2)
            .says(path);
        assert_eq!(repo.read(path), FLAG_TABLE);
        assert_eq!(repo.path(".concise.toml").exists(), path == ".concise.toml");
    }
    Sandbox::empty().run(&["init"]).exits(2).says("repository");
}

const PLUGIN: &str = r#"{
  "maxCommentLines": 4, "maxFileLines": 500, "maxPrBodyParagraphs": 2, "maxPrBodySentences": 5,
  "maxRetries": 1, "ignoreGlobs": ["**/old/**"], "softFail": true,
  "features": {
    "emDash": {"enabled": true, "enDash": false, "doubleHyphen": true, "mode": "deny", "replies": false},
    "aiWriting": {"enabled": true, "preset": "ste", "categories": ["vocabulary", "poetry"],
                  "allow": ["delve"], "mode": "ask", "replies": false}
  }
}"#;

fn import(json: impl AsRef<[u8]>) -> (Sandbox, crate::sandbox::Run) {
    let repo = Sandbox::new();
    let run = repo
        .write(".codex/concise.json", json)
        .run(&["init", "--from"]);
    (repo, run)
}

#[test]
fn it_carries_the_plugins_settings_over() {
    let (repo, run) = import(PLUGIN);
    run.ok().says("softFail").says("poetry").says("**/old/**");
    assert_eq!(denied(&repo), "dash vocabulary");
    let table = serde_json::to_value(table(&repo)).unwrap();
    for (pointer, value) in [
        ("/rules/comment-length/max-lines", "4"),
        ("/rules/file-length/max-lines", "500"),
        ("/rules/body-length/max-paragraphs", "2"),
        ("/rules/body-length/max-sentences", "5"),
        ("/rules/dash/en-dash", "false"),
        ("/rules/dash/double-hyphen", "true"),
        ("/rules/dash/mode", "\"deny\""),
        ("/rules/vocabulary/allow", "[\"delve\"]"),
        ("/rules/vocabulary/mode", "\"ask\""),
        ("/rules/stock-label/decision", "\"off\""),
        ("/exemptions/0/paths", "[\"**/old/**\"]"),
        ("/agent/max-retries", "1"),
        ("/agent/replies", "false"),
    ] {
        assert_eq!(
            table.pointer(pointer).unwrap().to_string(),
            value,
            "{pointer}"
        );
    }
}

#[test]
fn a_feature_that_is_off_denies_nothing() {
    let (repo, run) = import(r#"{"features": {"aiWriting": {"preset": "all"}}}"#);
    run.ok()
        .says("features.aiWriting.preset: the feature is not enabled");
    assert_eq!(denied(&repo), "");
}

#[test]
fn the_import_reads_the_same_however_it_was_saved() {
    let plain = import(PLUGIN).0.read(".concise.toml");
    let windows = format!("\u{feff}{}", PLUGIN.replace('\n', "\r\n"));
    let respelled = (PLUGIN.replace("maxFileLines\": 500", "max_file_lines\": \"500\""))
        .replace("\"ask\"", "\"Ask\"");
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [utf16, windows.into_bytes(), respelled.into_bytes()] {
        assert_eq!(import(saved).0.read(".concise.toml"), plain);
    }
}

#[test]
fn a_broken_import_writes_nothing() {
    for (json, cause) in [
        ("{\n\"maxRetries\": 1,\n}", "concise.json:3: not valid JSON"),
        (
            "{\"maxFileLines\": \"many\"}",
            "`maxFileLines` takes a whole number",
        ),
        ("[]", "no JSON object"),
        ("", "empty or cut short"),
        ("```json\n{}\n```", "Markdown fence"),
    ] {
        let (repo, run) = import(json);
        run.exits(2).says(cause);
        assert!(!repo.path(".concise.toml").exists());
    }
}
