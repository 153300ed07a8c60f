//! A table's text: its syntax, and errors that point into it.

use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};
use crate::text::LineIndex;

/// A table's text and the name that errors give it.
pub(super) struct Source<'a> {
    path: &'a str,
    text: &'a str,
    lines: LineIndex,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a str, text: &'a str) -> Self {
        let lines = LineIndex::new(text);
        Self { path, text, lines }
    }

    pub fn parse(&self) -> Result<Spanned<DeValue<'a>>> {
        let table = DeTable::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self.text.lines().nth(self.line(offset) - 1).unwrap_or("");
        let message = error.message();
        self.error(
            offset,
            format_args!("not valid TOML: {message}"),
            remedy(line, message),
        )
    }

    pub fn slice(&self, span: Range<usize>) -> &'a str {
        self.text.get(span).unwrap_or_default()
    }

    pub fn column(&self, offset: usize) -> usize {
        let line = self.lines.span(self.line(offset));
        self.slice(line.start..offset).chars().count() + 1
    }

    pub fn line(&self, offset: usize) -> usize {
        self.lines.line_of(offset)
    }

    pub fn error(
        &self,
        offset: usize,
        problem: impl Display,
        next_step: impl Into<String>,
    ) -> Error {
        let problem = format!("{}:{}: {problem}", self.path, self.line(offset));
        Error::new(problem, next_step)
    }
}

/// The likeliest cure for a line that is not TOML.
fn remedy(line: &str, message: &str) -> &'static str {
    let opens_with = |marks: &[&str]| marks.iter().any(|mark| line.trim_start().starts_with(mark));
    if line.contains('\0') {
        "Save the file as UTF-8, or as UTF-16 with a byte order mark."
    } else if opens_with(&["<<<<<<<", "=======", ">>>>>>>"]) {
        "Resolve the merge conflict in this file."
    } else if opens_with(&["```"]) {
        "Delete the Markdown fence around the table."
    } else if opens_with(&["//", ";"]) {
        "A comment starts with #."
    } else if line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) {
        "Put straight quotes around a value, not curly ones."
    } else if line.contains('\u{a0}') {
        "Replace the no-break space on this line with a plain space."
    } else if message.contains("duplicate") {
        "Keep one of the two entries."
    } else if line.contains('\\') {
        "A backslash needs single quotes, as in pattern = '\\d+'."
    } else if opens_with(&["["]) && line.contains('/') {
        "A name with a slash needs quotes, as in [rules.\"checker/rule\"]."
    } else if line.contains(':') && !line.contains('=') {
        "A key takes = and no colon, as in decision = \"deny\"."
    } else {
        "Mend this line. Text needs quotes, as in decision = \"deny\"."
    }
}
