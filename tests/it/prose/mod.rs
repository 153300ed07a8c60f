//! Markup, messages and encodings.

mod escapes;
mod markup;
mod messages;
mod properties;

use concise_git::judge::{self, Facts, Kind, Text};
use concise_git::policy::Policy;

const TABLE: &str = "[custom.flag]\ndecision = \"deny\"\nreason = \"A test.\"\nphrases = [\"FLAG\", \"two words\"]\n";

/// `line:column` of each finding of one rule.
fn places(table: &str, text: &Text<'_>, rule: &str) -> Vec<String> {
    let policy = Policy::parse(table, "table").unwrap();
    let findings = judge::judge(text, &Facts::default(), policy.settings()).findings;
    let own = findings.iter().filter(|finding| finding.rule == rule);
    own.map(|finding| format!("{}:{}", finding.line, finding.column))
        .collect()
}

#[track_caller]
fn file_flags(path: &str, content: &str, expected: &[&str]) {
    assert_eq!(
        places(TABLE, &Text::file(path, content).unwrap(), "flag"),
        expected,
        "{content}"
    );
}

#[track_caller]
fn message_flags(kind: Kind, body: &str, expected: &[&str]) {
    assert_eq!(
        places(TABLE, &Text::new(kind, "message", body), "flag"),
        expected,
        "{body}"
    );
}
