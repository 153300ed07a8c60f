//! `comment-length`: the lines of text that a change adds to one comment run.

use crate::judge::Context;
use crate::text::Span;
use crate::text::comments::{Class, Comment};

pub(crate) fn check(cx: &mut Context<'_>) {
    let max = cx.number("max-lines");
    let document = cx.document;
    for comment in document
        .comments
        .iter()
        .filter(|comment| comment.class == Class::Plain)
    {
        if comment.lines.len() <= max || !cx.is_added(comment.span) {
            continue;
        }
        let count = text_lines(cx.source, comment)
            .filter(|line| cx.is_added(*line))
            .count();
        if count > max {
            let found =
                format!("This change adds {count} lines to one comment, and the budget is {max}.");
            cx.explain(added_part(cx, comment), found).whole();
        }
    }
}

/// The lines that hold words. A `SAFETY:` note is free, from its label to the end of the run.
fn text_lines<'a>(source: &'a str, comment: &'a Comment) -> impl Iterator<Item = Span> + 'a {
    let opens_note = |line: &Span| {
        let label = line.of(source).trim_start().get(.."safety:".len());
        label.is_some_and(|label| label.eq_ignore_ascii_case("safety:"))
    };
    let lines = comment
        .lines
        .iter()
        .copied()
        .take_while(move |line| !opens_note(line));
    lines.filter(|line| line.of(source).contains(char::is_alphanumeric))
}

/// The run from its first added line to its last.
fn added_part(cx: &Context<'_>, comment: &Comment) -> Span {
    let lines = &cx.document.lines;
    let added = lines
        .lines_of(comment.span)
        .filter(|line| cx.added.contains(*line));
    let part = added
        .map(|line| lines.span(line))
        .reduce(Span::to)
        .unwrap_or(comment.span);
    Span::new(
        part.start.max(comment.span.start),
        part.end.min(comment.span.end),
    )
    .trim(cx.source)
}
