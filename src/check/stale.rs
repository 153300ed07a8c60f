//! Exemptions that no longer excuse anything.

use super::Session;
use crate::error::Result;
use crate::judge::{Decision, Finding, Kind, Settings};
use crate::policy::{Exemption, Policy, names};

const RULE: &str = "stale-exemption";

/// How much the run has seen, and so which causes it can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Globs that match no tracked file, and dates that have passed.
    Declared,
    /// The whole tree was judged, so an unused entry for paths suppresses nothing.
    Audited,
}

/// One finding for each stale entry, none when the rule is off. `tracked` is the whole tree.
pub(crate) fn findings(policy: &Policy, tracked: &[impl AsRef<str>], depth: Depth) -> Vec<Finding> {
    let stale = |entry: &Exemption| {
        let was_judged = depth == Depth::Audited && entry.commits.is_empty();
        finding(
            policy.settings(),
            policy,
            entry,
            cause(entry, tracked, was_judged)?,
        )
    };
    policy.exemptions().iter().filter_map(stale).collect()
}

/// Judges all that the exemptions cover, to find every stale one, even where the rule is off.
pub(crate) fn audit(session: &Session) -> Result<Vec<Finding>> {
    let (repo, policy) = (session.require_repo()?, session.policy());
    let (for_paths, for_commits): (Vec<_>, Vec<_>) = policy
        .exemptions()
        .iter()
        .partition(|entry| entry.commits.is_empty());
    let mut tracked = Vec::new();
    if !for_paths.is_empty() {
        tracked = repo.tracked_files()?;
        session.all()?;
    }
    // Paths are settled first, since an old commit's lines could make a stale entry look used.
    let mut causes: Vec<_> = for_paths
        .into_iter()
        .map(|entry| (entry, cause(entry, &tracked, true)))
        .collect();
    for entry in for_commits {
        // A commit that this clone lacks may be on another branch, so it proves nothing.
        let judge = |id| session.each_commit(&[id], session.pipeline());
        let is_judged = |id: &String| repo.try_resolve(id).is_some_and(|id| judge(id).is_ok());
        causes.push((
            entry,
            cause(entry, &tracked, entry.commits.iter().all(is_judged)),
        ));
    }
    let shipped = Settings::default();
    let is_off = policy.settings().decision(RULE) == Some(Decision::Off);
    let settings = if is_off { &shipped } else { policy.settings() };
    causes.sort_by_key(|(entry, _)| entry.line);
    let stale = causes
        .into_iter()
        .filter_map(|(entry, cause)| finding(settings, policy, entry, cause?));
    Ok(stale.collect())
}

fn cause(entry: &Exemption, tracked: &[impl AsRef<str>], was_judged: bool) -> Option<String> {
    if let Some(last) = entry.ended {
        return Some(format!(
            "This exemption ended on {last}. Delete it, or set a later date."
        ));
    }
    let unmatched: Vec<_> = entry
        .paths
        .iter()
        .chain(&entry.except)
        .filter(|glob| !tracked.iter().any(|path| glob.covers(path.as_ref())))
        .map(|glob| glob.as_str())
        .collect();
    if !unmatched.is_empty() {
        let globs = names::either(&unmatched);
        return Some(format!(
            "No tracked file matches {globs}. Correct the path, or delete it from this exemption."
        ));
    }
    (was_judged && !entry.was_used())
        .then(|| "This exemption suppresses nothing. Delete it.".into())
}

fn finding(
    settings: &Settings,
    policy: &Policy,
    entry: &Exemption,
    message: String,
) -> Option<Finding> {
    let mut finding = settings.finding(RULE, policy.path()?, Kind::Doc, message)?;
    (finding.line, finding.end_line) = (entry.line, entry.line);
    finding.column = entry.column;
    finding.end_column = entry.column + entry.heading.chars().count();
    finding.matched.clone_from(&entry.heading);
    finding.excerpt.marked.clone_from(&entry.heading);
    Some(finding)
}
