//! GitLab's Code Quality report.

use serde_json::json;

use super::{Report, ci};
use crate::error::Result;

pub(crate) fn render(report: &Report) -> Result<String> {
    let issues = ci::fingerprinted(&report.findings).map(|(finding, fingerprint)| {
        json!({
            "description": ci::description(finding),
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": if finding.is_denied() { "major" } else { "minor" },
            "location": {
                "path": ci::path(finding),
                "lines": {"begin": finding.line, "end": finding.end_line},
            },
        })
    });
    super::json::array(issues)
}
