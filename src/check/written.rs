//! Judges the lines that a change wrote.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::content::Unread;
use super::diff::{Changed, Diff};
use super::files::{self, Pair};
use super::inherited::Earlier;
use super::parallel;
use super::pipeline::{File, Pipeline};
use crate::error::Result;
use crate::git::{CommitId, Repo, Version};
use crate::judge::{Finding, Kind};
use crate::output::Report;
use crate::policy::Policy;
use crate::text::format::Format;
use crate::text::{LineIndex, LineSet};

/// For each path, the trimmed lines that nobody answers for.
pub(super) type Excused = HashMap<String, HashSet<String>>;

/// A change, held against every state that it may have taken text from.
#[derive(Default)]
pub(super) struct Written<'a> {
    pub diff: Diff<'a>,
    /// A merge's other parents, and the states that a revert goes back to.
    others: Vec<Diff<'a>>,
    pub excused: Excused,
}

impl<'a> Written<'a> {
    /// What `new` holds that none of the `earlier` commits does.
    pub fn since(repo: &Repo, policy: &Policy, earlier: &[CommitId], new: Version) -> Result<Self> {
        let mut sides = vec![files::between(repo, earlier.first().copied(), new)?];
        for &other in earlier.iter().skip(1) {
            sides.push(files::between(repo, Some(other), new)?);
        }
        if sides.len() > 1 {
            let mut counts: HashMap<String, usize> = HashMap::new();
            for pair in sides.iter().flatten() {
                *counts.entry(pair.path.clone()).or_default() += 1;
            }
            // Only a file that differs from every side can be new. A deletion may be its source.
            let all = sides.len();
            for side in &mut sides {
                side.retain(|pair| pair.is_deleted() || counts.get(&pair.path) == Some(&all));
            }
        }
        let mut diffs = sides.into_iter().map(|mut pairs| {
            files::classify(Some(repo), new, policy, &mut pairs)?;
            Diff::new(Some(repo), pairs)
        });
        Ok(Self {
            diff: diffs.next().transpose()?.unwrap_or_default(),
            others: diffs.collect::<Result<_>>()?,
            excused: Excused::new(),
        })
    }

    /// An edit of files in the working tree.
    pub fn of(repo: Option<&Repo>, policy: &Policy, mut pairs: Vec<Pair<'a>>) -> Result<Self> {
        files::classify(repo, Version::WorkTree, policy, &mut pairs)?;
        Ok(Self {
            diff: Diff::new(repo, pairs)?,
            others: Vec::new(),
            excused: Excused::new(),
        })
    }

    pub fn judge(&self, repo: Option<&Repo>, pipeline: Pipeline) -> Result<Report> {
        let judge = |repo: Option<&Repo>, file: &Changed| self.judge_file(repo, pipeline, file);
        Ok(parallel::map(repo, &self.diff.files, judge)?
            .into_iter()
            .collect())
    }

    pub fn judge_file(
        &self,
        repo: Option<&Repo>,
        pipeline: Pipeline,
        file: &Changed,
    ) -> Result<Report> {
        let path = &file.pair.path;
        let format = match &file.format {
            _ if file.pair.is_deleted() => return Ok(Report::default()),
            Ok(_) if file.written.is_empty() => return Ok(Report::default()),
            Ok(format) => *format,
            Err(unread) => return Ok(report_unread(pipeline, path, unread)),
        };
        let text = file.text(repo)?;
        let added = self.lines(file, &text);
        if added.is_empty() {
            return Ok(Report::default());
        }
        let sift = |findings: &mut Vec<Finding>| {
            for (diff, file) in self.sides(path) {
                let settings = pipeline.settings;
                Earlier {
                    repo,
                    settings,
                    diff,
                }
                .excuse(file, &text, findings);
            }
            Ok(())
        };
        pipeline.file(&File {
            path,
            text: &text,
            format,
            added: &added,
            is_new: self.sides(path).all(|(_, file)| file.pair.is_created()),
            sift: Some(&sift),
        })
    }

    /// The lines of a file that are new against every earlier state.
    pub fn lines<'f>(&self, file: &'f Changed, text: &str) -> Cow<'f, LineSet> {
        let path = &file.pair.path;
        let excused = self.excused.get(path);
        if self.others.is_empty() && excused.is_none() {
            return Cow::Borrowed(&file.written);
        }
        let others: Vec<_> = self.others.iter().map(|diff| diff.file(path)).collect();
        let index = LineIndex::new(text);
        let is_new = |&line: &usize| {
            others
                .iter()
                .all(|other| other.is_some_and(|it| it.written.contains(line)))
                && !excused.is_some_and(|it| it.contains(index.span(line).of(text).trim()))
        };
        Cow::Owned(
            file.written
                .ranges()
                .iter()
                .cloned()
                .flatten()
                .filter(is_new)
                .collect(),
        )
    }

    fn sides(&self, path: &str) -> impl Iterator<Item = (&Diff<'a>, &Changed<'a>)> {
        let diffs = std::iter::once(&self.diff).chain(&self.others);
        diffs.filter_map(move |diff| Some((diff, diff.file(path)?)))
    }
}

/// Lists a skipped file, or names one that should have been judged.
pub(super) fn report_unread(pipeline: Pipeline, path: &str, unread: &Unread) -> Report {
    match unread {
        Unread::Skipped(skip) => {
            let mut report = Report::default();
            report.skip(path, skip);
            report
        }
        Unread::Failed(why) => {
            let is_code = matches!(Format::detect(path, b""), Some(Format::Code(_)));
            pipeline.not_judged(path, if is_code { Kind::Comment } else { Kind::Doc }, why)
        }
    }
}
