//! TOML values with their places, read as people write them.

use std::fmt::Display;
use std::ops::Range;

use jiff::civil::Date;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::names;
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
        let next_step = if ["<<<<<<<", "=======", ">>>>>>>"]
            .iter()
            .any(|mark| line.starts_with(mark))
        {
            "Resolve the merge conflict in this file."
        } else if line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) {
            "Put straight quotes around a value, not curly ones."
        } else if line.contains('\u{a0}') {
            "Replace the no-break space on this line with a plain space."
        } else if message.contains("duplicate") {
            "Keep one of the two entries."
        } else if line.contains('\\') {
            "A backslash needs single quotes, as in pattern = '\\d+'."
        } else if line.starts_with('[') && line.contains('/') {
            "A name with a slash needs quotes, as in [rules.\"checker/rule\"]."
        } else {
            "Mend this line. Text needs quotes, as in decision = \"deny\"."
        };
        self.error(offset, format_args!("not valid TOML: {message}"), next_step)
    }

    fn line(&self, offset: usize) -> usize {
        self.lines.line_of(offset)
    }

    fn error(&self, offset: usize, problem: impl Display, next_step: impl Into<String>) -> Error {
        let problem = format!("{}:{}: {problem}", self.path, self.line(offset));
        Error::new(problem, next_step)
    }
}

/// One value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a Source<'a>,
    pub key: &'a str,
    spanned: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn root(source: &'a Source<'a>, spanned: &'a Spanned<DeValue<'a>>) -> Self {
        Self {
            source,
            key: "",
            spanned,
        }
    }

    fn span(&self) -> Range<usize> {
        self.spanned.span()
    }

    pub fn line(&self) -> usize {
        self.source.line(self.span().start)
    }

    pub fn error(&self, problem: impl Display, next_step: impl Into<String>) -> Error {
        self.source.error(self.span().start, problem, next_step)
    }

    /// The value as it stands in the file.
    fn written(&self) -> &'a str {
        self.source.text.get(self.span()).unwrap_or_default()
    }

    pub fn first_line(&self) -> &'a str {
        self.written().lines().next().unwrap_or_default()
    }

    pub fn column(&self) -> usize {
        let line = self.source.lines.span(self.line());
        let before = self.source.text.get(line.start..self.span().start);
        before.unwrap_or_default().chars().count() + 1
    }

    pub fn mismatch(&self, wanted: &str, example: &str) -> Error {
        let found = match self.spanned.get_ref() {
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a block",
            _ => self.first_line(),
        };
        self.error(
            format_args!("`{}` takes {wanted}, not {found}", self.key),
            format!("Write it as in {} = {example}.", self.key),
        )
    }

    /// A scalar's text, so that `2` and `"2"` read alike.
    pub fn scalar(&self) -> &'a str {
        match self.spanned.get_ref() {
            DeValue::String(text) => text.trim(),
            DeValue::Array(_) | DeValue::Table(_) => "",
            _ => self.written(),
        }
    }

    pub fn text(&self) -> Result<&'a str> {
        let text = self.spanned.get_ref().as_str();
        text.ok_or_else(|| self.mismatch("text in quotes", "\"...\""))
    }

    /// Text with its line breaks and outer spaces folded away. It may not be empty.
    pub fn words(&self) -> Result<String> {
        let words: Vec<_> = self.text()?.split_whitespace().collect();
        if words.is_empty() {
            let problem = format_args!("`{}` holds an empty text", self.key);
            return Err(self.error(problem, "Write something between the quotes."));
        }
        Ok(words.join(" "))
    }

    pub fn as_flag(&self) -> Option<bool> {
        self.scalar().to_ascii_lowercase().parse().ok()
    }

    pub fn flag(&self) -> Result<bool> {
        self.as_flag()
            .ok_or_else(|| self.mismatch("true or false", "true"))
    }

    pub fn count(&self) -> Result<u32> {
        let count = match self.spanned.get_ref() {
            DeValue::Integer(number) => u32::from_str_radix(number.as_str(), number.radix()),
            _ => self.scalar().trim_end_matches(".0").parse(),
        };
        count.map_err(|_| self.mismatch("a whole number from 0 to 4294967295", "3"))
    }

    pub fn positive(&self) -> Result<u32> {
        let count = self.count().ok().filter(|count| *count > 0);
        count.ok_or_else(|| self.mismatch("a whole number above 0", "10"))
    }

    pub fn fraction(&self) -> Result<f64> {
        let number = self.scalar().parse().ok();
        number
            .filter(|number| (0.0..=1.0).contains(number))
            .ok_or_else(|| self.mismatch("a number from 0 to 1", "0.5"))
    }

    pub fn date(&self) -> Result<Date> {
        let day = self
            .scalar()
            .split(['T', 't', ' '])
            .next()
            .unwrap_or_default();
        day.parse()
            .map_err(|_| self.mismatch("a date", "2027-06-30"))
    }

    /// The items of a list. A lone value is a list of one.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let items: &[_] = match self.spanned.get_ref() {
            DeValue::Array(items) => items,
            _ => std::slice::from_ref(self.spanned),
        };
        items.iter().map(move |spanned| Self { spanned, ..self })
    }

    pub fn is_list(&self) -> bool {
        self.spanned.get_ref().is_array()
    }

    pub fn is_block(&self) -> bool {
        self.spanned.get_ref().is_table()
    }

    pub fn list<T>(self, read: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.items().map(|item| read(&item)).collect()
    }

    /// Like [`Self::list`], where an empty list would mean nothing.
    pub fn filled_list<T>(self, read: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        let list = self.list(read)?;
        if list.is_empty() {
            let problem = format_args!("`{}` is an empty list", self.key);
            return Err(self.error(problem, "Add an item, or remove the key."));
        }
        Ok(list)
    }

    /// One of a few named values.
    pub fn choice<T: Copy>(&self, choices: &[T], name: impl Fn(T) -> &'static str) -> Result<T> {
        pick(self.scalar(), choices, &name).map_err(|next_step| {
            let written = self.first_line();
            let problem = format_args!("unknown value {written} for `{}`", self.key);
            self.error(problem, next_step)
        })
    }

    /// Like [`Self::choice`], for the key.
    pub fn key_choice<T: Copy>(
        &self,
        choices: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T> {
        pick(self.key, choices, &name)
            .map_err(|next_step| self.error(format_args!("unknown key `{}`", self.key), next_step))
    }

    /// The entries of a block whose keys the user chooses.
    pub fn entries(self) -> Result<impl Iterator<Item = Self>> {
        let table = self.spanned.get_ref().as_table().ok_or_else(|| {
            self.error(
                format_args!("`{}` must be a block of keys", self.key),
                "Give it a heading in single square brackets, with a key on each line below.",
            )
        })?;
        Ok(table.iter().map(move |(key, spanned)| Self {
            key: key.get_ref(),
            spanned,
            ..self
        }))
    }

    /// A block with a fixed set of keys. `title` names it in errors.
    pub fn block(self, title: String, keys: &[&'static str]) -> Result<Block<'a>> {
        let mut entries: Vec<(&str, Self)> = Vec::new();
        for entry in self.entries()? {
            let Some(key) = keys.iter().find(|key| names::same(key, entry.key)) else {
                let problem = format_args!("unknown key `{}` in {title}", entry.key);
                return Err(entry.error(problem, super::keys::misplaced(entry.key, keys)));
            };
            if let Some((_, first)) = entries.iter().find(|(seen, _)| seen == key) {
                return Err(entry.repeats(first));
            }
            entries.push((key, entry));
        }
        Ok(Block {
            value: self,
            title,
            entries,
        })
    }

    /// The error for a second spelling of one key.
    pub fn repeats(&self, first: &Self) -> Error {
        let (key, line) = (first.key, first.line());
        let problem = format_args!("`{}` repeats `{key}` of line {line}", self.key);
        self.error(problem, "Keep one of the two.")
    }
}

fn pick<T: Copy>(
    written: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, String> {
    let mut all = choices.iter().copied();
    all.clone()
        .find(|choice| names::same(name(*choice), written))
        .ok_or_else(|| names::suggest_among(written, &all.by_ref().map(name).collect::<Vec<_>>()))
}

/// A block whose keys are all known.
pub(super) struct Block<'a> {
    pub value: Value<'a>,
    pub title: String,
    entries: Vec<(&'static str, Value<'a>)>,
}

impl<'a> Block<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let entry = self.entries.iter().find(|(name, _)| *name == key);
        entry.map(|(_, value)| *value)
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).as_ref().map(read).transpose()
    }

    pub fn or<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Value<'a>) -> Result<T>,
        absent: T,
    ) -> Result<T> {
        Ok(self.optional(key, read)?.unwrap_or(absent))
    }

    /// The list under `key`, empty when the key is absent.
    pub fn list<T>(&self, key: &str, read: impl Fn(&Value<'a>) -> Result<T>) -> Result<Vec<T>> {
        self.or(key, |value| value.list(read), Vec::new())
    }

    /// The entries of the block under `key`, none when the key is absent.
    pub fn entries(&self, key: &str) -> Result<Vec<Value<'a>>> {
        self.or(key, |value| Ok(value.entries()?.collect()), Vec::new())
    }

    pub fn required(&self, key: &str, example: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| {
            self.value.error(
                format_args!("{} has no `{key}`", self.title),
                format!("Add a line such as {key} = {example}."),
            )
        })
    }

    pub fn reason(&self) -> Result<String> {
        self.required("reason", "\"Why this repository decided so\"")?
            .words()
    }
}
