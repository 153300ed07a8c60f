//! Ties the findings of a net diff to the commits that wrote their lines. It runs only where it
//! could change the verdict, since it costs a diff for each commit that it reads.

use std::collections::{HashMap, HashSet};

use super::authorship;
use super::inherited::Words;
use super::parallel;
use super::pipeline::Pipeline;
use super::written::{Excused, Written};
use crate::error::Result;
use crate::git::{Commit, CommitId, Repo, Version};
use crate::judge::{Decision, Finding};
use crate::policy::Policy;
use crate::text::LineIndex;

/// Limits on a whole file, which any breach in that file bears out.
const FILE_LIMITS: [&str; 3] = ["file-length", "instruction-length", "grade"];

/// What one commit wrote itself: not what it merged, and not what it restored.
pub(super) fn own(repo: &Repo, policy: &Policy, commit: &Commit) -> Result<Written<'static>> {
    let reverted = authorship::reverted(repo, &String::from_utf8_lossy(&commit.message));
    let earlier = [
        commit.parents.clone(),
        authorship::restored_states(repo, &reverted),
    ]
    .concat();
    Written::since(repo, policy, &earlier, Version::Commit(commit.id))
}

/// The lines that these bots' commits added, or that these reverts restored.
pub(super) fn excused(repo: &Repo, policy: &Policy, commits: &[CommitId]) -> Result<Excused> {
    let found = parallel::map_in(repo, commits, |repo, &id| {
        let commit = repo.commit(id)?;
        let added = Written::since(repo, policy, &commit.parents, Version::Commit(id))?;
        let own = (!authorship::is_by_bot(&commit))
            .then(|| own(repo, policy, &commit))
            .transpose()?;
        let mut found = Vec::new();
        for file in added
            .diff
            .files
            .iter()
            .filter(|file| !file.written.is_empty())
        {
            let (path, text) = (&file.pair.path, file.text(Some(repo))?);
            let own = own
                .as_ref()
                .and_then(|own| Some(own.lines(own.diff.file(path)?, &text)));
            let (index, added) = (LineIndex::new(&text), added.lines(file, &text));
            let lines = added.ranges().iter().cloned().flatten();
            let lines = lines.filter(|&line| !own.as_ref().is_some_and(|own| own.contains(line)));
            let texts = lines.map(|line| index.span(line).of(&text).trim().to_owned());
            found.push((path.clone(), texts.collect::<HashSet<_>>()));
        }
        Ok(found)
    })?;
    let mut excused = Excused::new();
    for (path, lines) in found
        .into_iter()
        .flatten()
        .filter(|(_, lines)| !lines.is_empty())
    {
        excused.entry(path).or_default().extend(lines);
    }
    Ok(excused)
}

/// A budget that the net diff breaks, until a single commit is found that breaks it too.
struct Suspect {
    finding: usize,
    rule: String,
    words: Words,
}

/// Lowers to advice each denied budget that no one of `commits`, newest first, breaks alone.
pub(super) fn lower_shared_budgets(
    repo: &Repo,
    pipeline: Pipeline,
    commits: &[CommitId],
    net: &Written,
    findings: &mut [Finding],
) -> Result<()> {
    let mut suspects: HashMap<String, Vec<Suspect>> = HashMap::new();
    for (first, in_file) in by_file(findings) {
        let breaches = (first..)
            .zip(in_file)
            .filter(|(_, finding)| is_breach(finding));
        let mut breaches = breaches.peekable();
        let Some(file) = breaches
            .peek()
            .and_then(|(_, it)| net.diff.file(&it.source))
        else {
            continue;
        };
        let text = file.text(Some(repo))?;
        let suspect = |(finding, found): (usize, &Finding)| Suspect {
            finding,
            rule: found.rule.clone(),
            words: Words::of(found.span.of(&text)),
        };
        suspects.insert(file.pair.path.clone(), breaches.map(suspect).collect());
    }

    for &id in commits {
        if suspects.is_empty() {
            break;
        }
        let commit = repo.commit(id)?;
        let changes = repo.changes(commit.parents.first().copied(), id)?;
        if authorship::is_by_bot(&commit)
            || !changes.iter().any(|it| suspects.contains_key(&it.path))
        {
            continue;
        }
        let own = own(repo, pipeline.policy, &commit)?;
        for file in &own.diff.files {
            let Some(mut open) = suspects.remove(&file.pair.path) else {
                continue;
            };
            let report = own.judge_file(Some(repo), pipeline, file)?;
            let text = file.text(Some(repo))?;
            for breach in report.findings.iter().filter(|finding| finding.is_denied()) {
                let words = Words::of(breach.span.of(&text));
                let is_same =
                    |it: &Suspect| words.share_in(&it.words).max(it.words.share_in(&words)) >= 50;
                open.retain(|it| {
                    it.rule != breach.rule || !(FILE_LIMITS.contains(&&*it.rule) || is_same(it))
                });
            }
            if !open.is_empty() {
                let older_path = file.pair.renamed_from.as_ref().unwrap_or(&file.pair.path);
                suspects.entry(older_path.clone()).or_default().extend(open);
            }
        }
    }
    for suspect in suspects.into_values().flatten() {
        findings[suspect.finding].decide(Decision::Advise);
    }
    Ok(())
}

fn is_breach(finding: &Finding) -> bool {
    finding.is_denied() && (finding.is_budget() || finding.rule == "grade")
}

/// Each file's run of findings, with the index of its first.
fn by_file(findings: &[Finding]) -> impl Iterator<Item = (usize, &[Finding])> {
    let runs = findings.chunk_by(|a, b| a.source == b.source);
    runs.scan(0, |next, run| {
        Some((std::mem::replace(next, *next + run.len()), run))
    })
}
