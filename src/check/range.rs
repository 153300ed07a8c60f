//! Judges stored commits: each message, and the lines that survive at the tip.

use std::collections::HashSet;

use super::change::LazyChange;
use super::net::Net;
use super::pipeline::{Message, Pipeline};
use super::revisions::Revisions;
use super::stale::Depth;
use super::{Session, authorship, message, parallel, reword, table, trace};
use crate::error::{Error, Result};
use crate::git::{Commit, CommitId, Repo, Version};
use crate::judge::{Excerpt, Facts, Finding, Kind, Origin};
use crate::output::Report;
use crate::policy::Merge;
use crate::text;

/// Where commits are bound. Under `merge = "squash"`, a branch's messages never land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    ForReview,
    ForDefaultBranch,
}

/// A stored message, judged.
struct Judged {
    report: Report,
    is_by_bot: bool,
    reverts: Vec<CommitId>,
}

impl Session {
    /// A range as a user writes it. One revision means that one commit.
    pub fn range(&self, spec: &str) -> Result<Report> {
        let range = Revisions::parse(self.require_repo()?, spec)?;
        let mut report = self.between(&range.hidden, range.tip, Bound::ForReview)?;
        report.notes.splice(..0, range.note);
        Ok(report)
    }

    /// The commit at the left end of a range.
    pub fn base_of(&self, spec: &str) -> Result<CommitId> {
        let base = Revisions::parse(self.require_repo()?, spec)?
            .hidden
            .first()
            .copied();
        base.ok_or_else(|| {
            Error::new(
                format!("`{spec}` has no base commit"),
                "Name a range such as `origin/main..`.",
            )
        })
    }

    /// The commits that `tip` reaches and none of `hidden` does.
    pub fn between(&self, hidden: &[CommitId], tip: CommitId, bound: Bound) -> Result<Report> {
        let repo = self.require_repo()?;
        if repo.is_shallow() && !hidden.is_empty() {
            // With the base cut off, the walk would run on into commits that it holds.
            repo.merge_bases(tip, hidden)?;
        }
        let mut report = self.tips(&[(tip, bound)], hidden)?;
        report.absorb(self.stale(Version::Commit(tip), Depth::Declared)?);
        Ok(report)
    }

    /// The commits that a range would judge, each before its parents.
    pub fn commits_in(&self, spec: &str) -> Result<Vec<CommitId>> {
        let repo = self.require_repo()?;
        let range = Revisions::parse(repo, spec)?;
        Ok(repo
            .history(&[range.tip], &self.with_since(&range.hidden)?)?
            .commits)
    }

    /// A report for each commit on its own: its message and the lines that it wrote.
    pub fn each_commit(&self, commits: &[CommitId], pipeline: Pipeline) -> Result<Vec<Report>> {
        parallel::map_in(self.require_repo()?, commits, |repo, &id| {
            let commit = repo.commit(id)?;
            let mut judged = judge_message(repo, pipeline, &commit)?;
            if !judged.is_by_bot {
                let own = trace::own(repo, pipeline.policy, &commit)?;
                judged.report.absorb(own.judge(Some(repo), pipeline)?);
            }
            Ok(judged.report)
        })
    }

    /// The text that a finding of [`each_commit`](Self::each_commit) is in, by its `source`.
    pub fn judged_text(&self, commit: CommitId, source: &str) -> Result<Option<String>> {
        let repo = self.require_repo()?;
        let bytes = match source == commit.to_string() {
            true => Some(repo.commit(commit)?.message),
            false => repo.read_at(commit, source)?,
        };
        Ok(bytes.map(|bytes| text::decode(&bytes).into_owned()))
    }

    /// Where commits on a branch of this name are bound.
    pub(super) fn bound_for(&self, branch: Option<&str>) -> Bound {
        let is_default = |name: &str| {
            let default = self.repo().and_then(Repo::default_branch).map(|it| it.name);
            default
                .is_some_and(|it| it == name || it.split_once('/').is_some_and(|it| it.1 == name))
        };
        match self.policy().merge() == Merge::Squash && branch.is_some_and(is_default) {
            true => Bound::ForDefaultBranch,
            false => Bound::ForReview,
        }
    }

    /// Lowers a message that a squash will replace.
    pub(super) fn allow_for_squash(&self, report: &mut Report, bound: Bound) {
        if self.policy().merge() == Merge::Squash && bound == Bound::ForReview {
            report.lower_to_advice();
        }
    }

    fn with_since(&self, hidden: &[CommitId]) -> Result<Vec<CommitId>> {
        let since = table::since(self.require_repo()?, self.policy())?;
        Ok(hidden.iter().copied().chain(since).collect())
    }

    /// What each tip adds to the `hidden` commits. A commit under several is judged once.
    pub(super) fn tips(&self, tips: &[(CommitId, Bound)], hidden: &[CommitId]) -> Result<Report> {
        let repo = self.require_repo()?;
        let hidden = self.with_since(hidden)?;
        let mut tips = tips.to_vec();
        if tips.len() > 1 {
            let ids: Vec<_> = tips.iter().map(|(tip, _)| *tip).collect();
            let new: HashSet<_> = repo.history(&ids, &hidden)?.commits.into_iter().collect();
            tips.retain(|(tip, _)| new.contains(tip));
            tips.sort_by_key(|&(tip, bound)| (bound == Bound::ForReview, tip));
            tips.dedup_by_key(|(tip, _)| *tip);
        }
        let mut report = Report::default();
        let (mut done, mut refused, mut told) = (HashSet::new(), Vec::new(), HashSet::new());
        let (mut bots, mut reverts) = (HashSet::new(), Vec::new());
        for (tip, bound) in tips {
            let history = repo.history(&[tip], &hidden)?;
            let fresh: Vec<_> = history
                .commits
                .iter()
                .copied()
                .filter(|&id| done.insert(id))
                .collect();
            let pipeline = self.pipeline();
            let judge =
                |repo: &Repo, &id: &CommitId| judge_message(repo, pipeline, &repo.commit(id)?);
            let (messages, net) = parallel::join(
                repo,
                fresh.len(),
                || parallel::map_in(repo, &fresh, judge),
                |repo| Net::of(repo, pipeline, tip, &history),
            );
            for (id, mut judged) in fresh.iter().zip(messages?) {
                self.allow_for_squash(&mut judged.report, bound);
                refused.extend(judged.report.denied().then_some(*id));
                bots.extend(judged.is_by_bot.then_some(*id));
                reverts.extend(judged.reverts.iter().map(|&reverted| (*id, reverted)));
                report.absorb(judged.report);
            }
            // Text that the range itself wrote is new, whichever commit last put it back.
            let inside: HashSet<_> = history.commits.iter().collect();
            let restores = reverts
                .iter()
                .filter(|(_, reverted)| !inside.contains(reverted));
            let excusing = restores
                .map(|(id, _)| id)
                .chain(&bots)
                .filter(|id| inside.contains(id));
            let excusing: Vec<_> = excusing.copied().collect();

            let mut lines = net?.settle(repo, pipeline, &history, &excusing)?;
            lines
                .findings
                .retain(|finding| !told.contains(&place(finding)));
            told.extend(lines.findings.iter().map(place));
            report.absorb(lines);
        }
        report.notes.extend(reword::notes(repo, &refused)?);
        Ok(report)
    }
}

/// The same for one finding under two tips, where its line number may differ.
fn place(finding: &Finding) -> (String, String, Excerpt) {
    let (source, rule) = (finding.source.clone(), finding.rule.clone());
    (source, rule, finding.excerpt.clone())
}

fn judge_message(repo: &Repo, pipeline: Pipeline, commit: &Commit) -> Result<Judged> {
    let source = commit.id.to_string();
    let body = text::decode(&commit.message);
    let is_by_bot = authorship::is_by_bot(commit);
    let mut report = Report::default();
    if is_by_bot {
        report.skip(&source, "commit by a dependency bot");
    } else {
        let version = Version::Commit(commit.id);
        let change = LazyChange::new(repo, pipeline.policy, &commit.parents, version);
        let facts = Facts {
            origin: Origin::Stored,
            ..Facts::default()
        };
        let message = Message {
            facts,
            ..Message::new(&source, Kind::Commit, &body)
        };
        report = message::judge(Some(repo), pipeline, message, Some(&change))?;
    }
    Ok(Judged {
        report,
        is_by_bot,
        reverts: authorship::reverted(repo, &body),
    })
}
