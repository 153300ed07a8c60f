//! The facts about a change that a message is held against. Each is found when a rule first asks.

use std::cell::OnceCell;

use super::content::Unread;
use super::files::{self, Pair};
use super::roles::{self, Touched};
use super::scope::Skip;
use crate::error::Result;
use crate::git::{self, CommitId, Repo, Version};
use crate::judge::{Change, ChangedFile, FileRole, FileStatus};
use crate::policy::Policy;
use crate::text::LineSet;
use crate::text::format::Format;

pub(super) struct LazyChange<'a> {
    repo: &'a Repo,
    policy: &'a Policy,
    /// None for a first commit. With several it is a merge, which has no one diff.
    parents: &'a [CommitId],
    pub new: Version,
    /// The commit that this one would replace if it were an amend.
    amends: Option<CommitId>,
    files: OnceCell<Option<Vec<ChangedFile>>>,
    amended: OnceCell<Vec<ChangedFile>>,
    paths: OnceCell<Option<Vec<String>>>,
}

impl<'a> LazyChange<'a> {
    pub fn new(repo: &'a Repo, policy: &'a Policy, parents: &'a [CommitId], new: Version) -> Self {
        Self {
            repo,
            policy,
            parents,
            new,
            amends: None,
            files: OnceCell::new(),
            amended: OnceCell::new(),
            paths: OnceCell::new(),
        }
    }

    pub fn or_amending(self, amends: Option<CommitId>) -> Self {
        Self { amends, ..self }
    }

    fn summarize(&self, old: Option<CommitId>, new: Version) -> Result<Vec<ChangedFile>> {
        let mut pairs = files::between(self.repo, old, new)?;
        files::classify(Some(self.repo), new, self.policy, &mut pairs)?;
        files::join_renames(Some(self.repo), &mut pairs)?;
        pairs
            .into_iter()
            .map(|pair| summarize(self.repo, pair))
            .collect()
    }
}

impl Change for LazyChange<'_> {
    fn files(&self) -> Option<&[ChangedFile]> {
        let summary = || match self.parents {
            [_, _, ..] => None,
            parent => self.summarize(parent.first().copied(), self.new).ok(),
        };
        self.files.get_or_init(summary).as_deref()
    }

    fn amended(&self) -> &[ChangedFile] {
        let summary = |head| {
            let parent = self.repo.commit(head).ok()?.parents.first().copied();
            self.summarize(parent, Version::Commit(head)).ok()
        };
        self.amended
            .get_or_init(|| self.amends.and_then(summary).unwrap_or_default())
    }

    fn tracks(&self, path: &str) -> bool {
        let paths = self.paths.get_or_init(|| self.repo.files_in(self.new).ok());
        let path = path.trim_start_matches("./").trim_matches('/');
        let holds = |known: &String| {
            known.match_indices(path).any(|(start, _)| {
                let (before, after) = (&known[..start], &known[start + path.len()..]);
                (before.is_empty() || before.ends_with('/'))
                    && (after.is_empty() || after.starts_with('/'))
            })
        };
        paths.as_ref().is_none_or(|paths| paths.iter().any(holds))
    }
}

fn summarize(repo: &Repo, pair: Pair) -> Result<ChangedFile> {
    let (old, new) = match (pair.scope, &pair.new) {
        (Err(_), _) => (Ok(String::new()), Ok(String::new())),
        _ if pair.old == pair.new => (Ok(String::new()), Ok(String::new())),
        (_, Some(content)) => (pair.read_old(Some(repo))?, content.read(Some(repo))?),
        (_, None) => (pair.read_old(Some(repo))?, Ok(String::new())),
    };
    let format = pair
        .scope
        .and_then(|scope| match if pair.is_deleted() { &old } else { &new } {
            Ok(text) => scope.format(&pair.path, text),
            Err(Unread::Skipped(skip)) => Err(*skip),
            Err(Unread::Failed(_)) => Err(Skip::Generated),
        });
    let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
    let hunks = git::hunks(&old, &new);
    let removed: LineSet = hunks.iter().map(|hunk| hunk.old.clone()).collect();
    let added: LineSet = hunks.iter().map(|hunk| hunk.new.clone()).collect();
    let (before, after) = match format {
        Ok(Format::Code(language)) => (
            Touched::by(&removed, &old, language),
            Touched::by(&added, &new, language),
        ),
        _ => Default::default(),
    };
    let role = roles::of(&pair.path, format);
    let is_prose = matches!(role, FileRole::Doc | FileRole::Changelog);
    let is_doc = is_prose || roles::is_doc_path(&pair.path);
    Ok(ChangedFile {
        role,
        added: hunks.iter().map(|hunk| hunk.new.len()).sum(),
        removed: hunks.iter().map(|hunk| hunk.old.len()).sum(),
        touches_tests: before.tests || after.tests || roles::is_test_path(&pair.path),
        touches_docs: before.doc_comments || after.doc_comments || is_doc,
        touches_code: match format {
            Ok(Format::Code(_)) => before.code != after.code,
            Ok(_) => false,
            Err(_) => !is_doc && role != FileRole::Generated,
        },
        entries: if role == FileRole::Changelog {
            roles::entries(&added, &new)
        } else {
            0
        },
        status: match &pair.renamed_from {
            Some(from) => FileStatus::Renamed { from: from.clone() },
            None if pair.is_created() => FileStatus::Added,
            None if pair.is_deleted() => FileStatus::Deleted,
            None => FileStatus::Modified,
        },
        path: pair.path,
    })
}
