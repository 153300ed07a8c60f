//! A repository and its table, ready to judge a change in any form.

use std::path::Path;

use super::change::LazyChange;
use super::checkers::Checkers;
use super::content::Content;
use super::files::Pair;
use super::pipeline::{Message, Pipeline};
use super::revisions::Revisions;
use super::stale::{self, Depth};
use super::table::{self, TableSource};
use super::written::Written;
use super::{authorship, batch, message, parallel};
use crate::error::{Error, Result};
use crate::git::{CommitId, Repo, Version};
use crate::judge::Kind;
use crate::output::Report;
use crate::policy::{self, Policy};

pub(crate) struct Session {
    repo: Option<Repo>,
    policy: Policy,
    checkers: Checkers,
}

impl Session {
    /// Finds the repository at `directory`, if there is one, and reads the table.
    pub fn open(directory: impl AsRef<Path>, table: &TableSource) -> Result<Self> {
        let repo = Repo::discover(directory)?;
        let policy = table::load(repo.as_ref(), table)?;
        Self::new(repo, policy)
    }

    pub fn new(repo: Option<Repo>, policy: Policy) -> Result<Self> {
        let checkers = Checkers::trusted(repo.as_ref(), &policy)?;
        Ok(Self {
            repo,
            policy,
            checkers,
        })
    }

    /// Runs the checkers that `base` declares, in place of those that this clone trusts.
    pub fn run_base_checkers(&mut self, base: CommitId) -> Result<()> {
        self.checkers = Checkers::of_base(self.require_repo()?, base, &self.policy)?;
        Ok(())
    }

    pub fn repo(&self) -> Option<&Repo> {
        self.repo.as_ref()
    }

    pub fn require_repo(&self) -> Result<&Repo> {
        self.repo().ok_or_else(Repo::missing)
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn pipeline(&self) -> Pipeline<'_> {
        Pipeline {
            checkers: Some(&self.checkers),
            ..Pipeline::new(&self.policy)
        }
    }

    /// The lines that the index adds.
    pub fn staged(&self) -> Result<Report> {
        self.staged_lines("")
    }

    /// The commit that is being made: its cleaned message, and the lines that the index adds.
    pub fn commit(&self, source: &str, message: &str) -> Result<Report> {
        let repo = self.require_repo()?;
        let (head, parents) = (repo.head()?, repo.next_parents()?);
        let change =
            LazyChange::new(repo, &self.policy, &parents, Version::Index).or_amending(head);
        let text = Message::new(source, Kind::Commit, message);
        let mut report = message::judge(Some(repo), self.pipeline(), text, Some(&change))?;
        if report.denied() {
            self.allow_for_squash(
                &mut report,
                self.bound_for(repo.current_branch().as_deref()),
            );
        }
        report.absorb(self.staged_lines(message)?);
        Ok(report)
    }

    fn staged_lines(&self, message: &str) -> Result<Report> {
        let repo = self.require_repo()?;
        repo.root()?;
        let mut reverted = authorship::reverted(repo, message);
        reverted.extend(repo.reverting());
        let earlier = [
            repo.next_parents()?,
            authorship::restored_states(repo, &reverted),
        ]
        .concat();
        let written = Written::since(repo, &self.policy, &earlier, Version::Index)?;
        let mut report = written.judge(Some(repo), self.pipeline())?;
        if report.denied() && repo.is_squashing() {
            report.lower_to_advice();
            report
                .note("These lines come from `git merge --squash`, so their findings only advise.");
        }
        let may_go_stale = |pair: &Pair| {
            pair.is_deleted() || pair.renamed_from.is_some() || policy::is_table(&pair.path)
        };
        if written
            .diff
            .files
            .iter()
            .any(|file| may_go_stale(&file.pair))
        {
            report.absorb(self.stale(Version::Index, Depth::Declared)?);
        }
        Ok(report)
    }

    /// The lines that the working tree's tracked files add to a commit.
    pub fn lines_since(&self, base: impl Into<Option<CommitId>>) -> Result<Report> {
        let repo = self.require_repo()?;
        let earlier = [Vec::from_iter(base.into()), repo.merge_heads()].concat();
        Written::since(repo, &self.policy, &earlier, Version::WorkTree)?
            .judge(Some(repo), self.pipeline())
    }

    /// The lines that an edit in memory adds. `path` is from the root, and the index is not read.
    pub fn edit(&self, path: &str, old: Option<&[u8]>, new: &[u8]) -> Result<Report> {
        self.edits([(path, old, Some(new))])
    }

    /// Several edits as one change, so text may move between them. No new side means a deletion.
    pub fn edits<'a>(
        &self,
        edits: impl IntoIterator<Item = (&'a str, Option<&'a [u8]>, Option<&'a [u8]>)>,
    ) -> Result<Report> {
        let pairs = edits.into_iter().map(|(path, old, new)| {
            Pair::new(
                path.to_owned(),
                old.map(Content::Bytes),
                new.map(Content::Bytes),
            )
        });
        Written::of(self.repo(), &self.policy, pairs.collect())?.judge(self.repo(), self.pipeline())
    }

    /// One prepared text. With a `base`, it describes the change from the merge base to the index,
    /// or to the tip of `BASE..TIP`.
    pub fn message(&self, message: Message, base: Option<&str>) -> Result<Report> {
        let Some(base) = base else {
            return message::judge(self.repo(), self.pipeline(), message, None);
        };
        let repo = self.require_repo()?;
        let names_tip = base.contains("..");
        let spec = if names_tip {
            base.to_owned()
        } else {
            format!("{base}..")
        };
        let range = Revisions::parse(repo, &spec)?;
        let mut parents = Vec::new();
        if let Some(&hidden) = range.hidden.first() {
            parents.push(repo.merge_base(range.tip, hidden)?.ok_or_else(|| {
                Error::new(
                    format!("`{spec}` has no merge base"),
                    "Name the branch that this one left.",
                )
            })?);
        }
        let new = match names_tip || repo.work_dir().is_none() {
            true => Version::Commit(range.tip),
            false => Version::Index,
        };
        let change = LazyChange::new(repo, &self.policy, &parents, new);
        message::judge(Some(repo), self.pipeline(), message, Some(&change))
    }

    /// JSON Lines of texts, from a file or from stdin for `-`.
    pub fn batch(&self, path: &Path) -> Result<Report> {
        let pipeline = self.pipeline();
        let reports = parallel::map(self.repo(), &batch::read(path)?, |repo, record| {
            let message = Message {
                title: record.title.as_deref(),
                ..Message::new(&record.id, record.kind, &record.text)
            };
            message::judge(repo, pipeline, message, None)
        })?;
        Ok(reports.into_iter().collect())
    }

    /// The exemptions that are stale in one version of the tree.
    pub(super) fn stale(&self, version: Version, depth: Depth) -> Result<Report> {
        let mut report = Report::default();
        if !self.policy.exemptions().is_empty() {
            let tracked = self.require_repo()?.files_in(version)?;
            report.findings = stale::findings(&self.policy, &tracked, depth);
        }
        Ok(report)
    }
}
