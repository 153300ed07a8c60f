//! `squash-log`: a body that is the list of a branch's commits, as a forge's squash button writes it.

use super::section;
use crate::judge::Context;
use crate::text::{Block, Span};

/// A list this long under a forge's subject is a branch's steps, whatever they say.
const MANY_ENTRIES: usize = 3;

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(subject) = cx.document.subject().map(|subject| subject.span.of(cx.source)) else {
        return;
    };
    let entries = entries(cx);
    let [first, later @ ..] = &entries[..] else { return };
    let title = section::without_number(subject);
    let is_long = entries.len() >= MANY_ENTRIES && title != subject;
    let repeats = |entry: &&Block<'_>| gist(entry.span.of(cx.source)).eq_ignore_ascii_case(gist(title));
    let repairs = |entry: &&Block<'_>| cx.list("repairs").is_in(&entry.tokens);
    if is_long || entries.iter().any(repeats) || later.iter().any(repairs) {
        let found = format!("This body is the log of {} squashed commits.", entries.len());
        cx.explain(first.span, found).whole();
    }
}

/// The subjects of the squashed commits. Empty unless the body opens with one and holds another.
pub(super) fn entries<'a>(cx: &Context<'a>) -> Vec<&'a Block<'a>> {
    let body = section::body(cx.document);
    if !body.first().is_some_and(|first| is_entry(cx.source, first)) {
        return Vec::new();
    }
    let entries: Vec<_> = body.iter().filter(|block| is_entry(cx.source, block)).collect();
    if entries.len() >= 2 { entries } else { Vec::new() }
}

/// A line that starts with `* `, between blank lines.
fn is_entry(source: &str, block: &Block<'_>) -> bool {
    let text = block.span.of(source);
    let after = Span::new(block.span.end, source.len()).of(source);
    text.starts_with("* ")
        && !text.contains('\n')
        && source[..block.span.start].ends_with("\n\n")
        && (after.starts_with("\n\n") || after.trim_start().is_empty())
}

/// A subject without its bullet, its `fix(scope):` prefix and its full stop.
fn gist(subject: &str) -> &str {
    let subject = subject.trim_start_matches("* ");
    let unprefixed = subject.split_once(": ").filter(|(prefix, _)| !prefix.contains(' '));
    unprefixed.map_or(subject, |(_, rest)| rest).trim().trim_end_matches('.')
}
