//! Exemptions that no longer excuse anything.

use crate::judge::{Finding, Kind, Settings};
use crate::policy::{Exemption, Policy};
use crate::text::{LineIndex, Span};

pub(crate) const RULE: &str = "stale-exemption";

/// How much the run has seen, and so which causes it can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Globs that match no tracked file, and dates that have passed.
    Declared,
    /// The whole tree was judged, so an unused entry for paths suppresses nothing.
    Audited,
}

/// One finding for each stale entry, none when the rule is off. `tracked` is the whole tree.
pub(crate) fn findings(policy: &Policy, tracked: &[impl AsRef<str>], depth: Depth) -> Vec<Finding> {
    let was_judged = |entry: &Exemption| depth == Depth::Audited && entry.commits.is_empty();
    findings_under(policy.settings(), policy, tracked, was_judged)
}

/// `was_judged` tells whether this run has judged all that an entry covers.
pub(crate) fn findings_under(
    settings: &Settings,
    policy: &Policy,
    tracked: &[impl AsRef<str>],
    was_judged: impl Fn(&Exemption) -> bool,
) -> Vec<Finding> {
    let lines = LineIndex::new(policy.text());
    let finding = |entry: &Exemption| {
        let message = cause(entry, tracked, was_judged(entry))?;
        let mut finding = settings.finding(RULE, policy.path()?, Kind::Doc, message)?;
        let line = lines.line_of(entry.span.start);
        let span = lines.span(line).trim(policy.text());
        let before = Span::new(lines.span(line).start, span.start).of(policy.text());
        finding.matched = span.of(policy.text()).chars().take(100).collect();
        (finding.line, finding.end_line) = (line, line);
        finding.column = before.chars().count() + 1;
        finding.end_column = finding.column + finding.matched.chars().count();
        finding.excerpt.before = before.to_owned();
        finding.excerpt.marked.clone_from(&finding.matched);
        Some(finding)
    };
    policy.exemptions().iter().filter_map(finding).collect()
}

fn cause(entry: &Exemption, tracked: &[impl AsRef<str>], was_judged: bool) -> Option<String> {
    if let Some(last) = entry.ended {
        return Some(format!(
            "This exemption ended on {last}. Delete it, or set a later date."
        ));
    }
    let unmatched: Vec<_> = (entry.paths.iter().chain(&entry.except))
        .filter(|glob| !tracked.iter().any(|path| glob.covers(path.as_ref())))
        .map(|glob| glob.as_str())
        .collect();
    if !unmatched.is_empty() {
        let globs = crate::policy::names::either(&unmatched);
        return Some(format!(
            "No tracked file matches {globs}. Correct the path, or delete it from this exemption."
        ));
    }
    (was_judged && !entry.was_used())
        .then(|| "This exemption suppresses nothing. Delete it.".into())
}
