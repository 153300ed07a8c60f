//! What the examples of the wording and house rules cannot show.

mod fixes;
mod presets;
mod reach;

use crate::sandbox::Sandbox;

/// A repository whose table turns these rules on.
fn advising(rules: &[&str]) -> Sandbox {
    let entry = |rule| format!("[rules.{rule}]\ndecision = \"advise\"\nreason = \"Ours.\"\n");
    Sandbox::with_table(&rules.iter().map(entry).collect::<String>())
}

/// The text that each finding of a rule points at.
fn matches(repo: &Sandbox, rule: &str, kind: &str, text: &str) -> Vec<String> {
    let findings = repo.judge(kind, text).findings();
    let own = findings.iter().filter(|found| found["rule"] == rule);
    own.map(|found| found["match"].as_str().unwrap().to_owned())
        .collect()
}
