//! The JSON contract: one array of findings.

use crate::error::{Explain, Result};
use crate::judge::Finding;

/// One finding a line, so that the array also reads well in a log and under `grep`.
pub(super) fn render(findings: &[Finding]) -> Result<String> {
    let mut json = String::from("[");
    for (index, finding) in findings.iter().enumerate() {
        json.push_str(if index == 0 { "\n" } else { ",\n" });
        json.push_str(
            &serde_json::to_string(finding)
                .explain("cannot write a finding as JSON", "Report this as a bug.")?,
        );
    }
    Ok(json + if findings.is_empty() { "]" } else { "\n]" })
}
