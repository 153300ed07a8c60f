//! Finds the comments in source code.

use super::Span;

/// A language and how to recognise its files. Lists are space-separated.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Language {
    pub name: &'static str,
    pub aliases: &'static str,
    pub extensions: &'static str,
    pub file_names: &'static str,
    pub interpreters: &'static str,
    marker: &'static str,
}

impl Language {
    /// This language, or the one that shares its extension and fits `head` better.
    pub fn or_namesake(&'static self, _name: &str, _head: &[u8]) -> Option<&'static Self> {
        Some(self)
    }
}

const fn row(name: &'static str, extensions: &'static str, marker: &'static str) -> Language {
    Language {
        name,
        aliases: "",
        extensions,
        file_names: "",
        interpreters: "",
        marker,
    }
}

pub(crate) static LANGUAGES: &[Language] = &[
    row("Rust", "rs", "//"),
    row("JavaScript", "js ts", "//"),
    row("Python", "py", "#"),
    row("Shell", "sh", "#"),
];

/// What a comment is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Plain,
    /// A plain comment that follows code on its line.
    Trailing,
    /// A doc comment, a docstring, or the comment on a Go declaration.
    Doc,
    Licence,
    /// A shebang, or an instruction to a compiler, a linter or an editor.
    Directive,
}

/// A run of adjacent comments of one class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Comment {
    /// From the first marker to the end of the last comment.
    pub span: Span,
    pub class: Class,
    /// The text of each source line, without its markers but with the indentation after them.
    /// A line that holds only a delimiter is empty.
    pub lines: Vec<Span>,
}

/// The comment runs of a whole file, in order.
pub(crate) fn runs(source: &str, language: &Language) -> Vec<Comment> {
    let mut runs: Vec<Comment> = Vec::new();
    for line in Span::new(0, source.len()).lines(source) {
        let span = line.trim(source);
        if !span.of(source).starts_with(language.marker) {
            continue;
        }
        let text = span.skip(language.marker.len());
        match runs.last_mut() {
            Some(run) if run.span.end + 1 == line.start => {
                run.span.end = span.end;
                run.lines.push(text);
            }
            _ => runs.push(Comment {
                span,
                class: Class::Plain,
                lines: vec![text],
            }),
        }
    }
    runs
}
