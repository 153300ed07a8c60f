//! SARIF 2.1.0, with the parts that GitHub's code scanning requires.

use std::collections::HashMap;
use std::fmt::Write;

use serde_json::{Value, json};

use super::{Report, ci};
use crate::judge::Finding;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

pub(crate) fn render(report: &Report) -> String {
    let (mut rules, mut indices) = (Vec::new(), HashMap::new());
    let results: Vec<_> = ci::fingerprinted(&report.findings)
        .map(|(finding, fingerprint)| {
            let index = indices.entry(&finding.rule).or_insert_with(|| {
                rules.push(rule(finding));
                rules.len() - 1
            });
            result(finding, *index, &fingerprint).to_string()
        })
        .collect();
    let notes: Vec<_> = report
        .notes
        .iter()
        .map(|note| json!({"level": "note", "message": {"text": note}}))
        .collect();
    let tool = json!({"driver": {
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": rules,
    }});
    let invocation = json!({"executionSuccessful": true, "toolExecutionNotifications": notes});
    // Results are joined as text: as one tree, 100,000 of them would take ten times the memory.
    format!(
        "{{\"$schema\":\"{SCHEMA}\",\"version\":\"2.1.0\",\"runs\":[{{\n\"tool\":{tool},\n\
         \"invocations\":[{invocation}],\n\"columnKind\":\"unicodeCodePoints\",\n\
         \"results\":[\n{}\n]}}]}}\n",
        results.join(",\n")
    )
}

fn rule(finding: &Finding) -> Value {
    let name = &finding.rule;
    let (catches, why, tags) = match finding.built_in() {
        Some(rule) => (rule.catches.to_owned(), rule.why.to_owned(), [rule.group]),
        None => {
            let catches = format!("This repository's rule {name}.");
            let why = finding.reason.as_deref().unwrap_or(&catches).to_owned();
            (catches, why, ["custom"])
        }
    };
    json!({
        "id": name,
        "shortDescription": {"text": catches},
        "fullDescription": {"text": why},
        "help": {"text": format!("{why} `concise-git rules {name}` explains the rule.")},
        "properties": {"code": finding.code, "tags": tags},
    })
}

fn result(finding: &Finding, rule_index: usize, fingerprint: &str) -> Value {
    json!({
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": if finding.is_denied() { "error" } else { "warning" },
        "message": {"text": unlinked(&ci::description(finding))},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri(ci::path(finding))},
            "region": {
                "startLine": finding.line,
                "startColumn": finding.column,
                "endLine": finding.end_line,
                "endColumn": finding.end_column,
            },
        }}],
        "partialFingerprints": {"conciseGit/v1": fingerprint},
    })
}

/// In a SARIF message, `[text](target)` is a link.
fn unlinked(text: &str) -> String {
    text.replace("](", "] (")
}

fn uri(path: &str) -> String {
    let mut uri = String::new();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}
