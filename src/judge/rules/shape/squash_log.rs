//! `squash-log`: a body that is the list of a branch's commits, as a forge's squash button writes it.

use super::section;
use crate::judge::Context;
use crate::text::{Block, Span};

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(subject) = cx.document.subject() else {
        return;
    };
    let body = section::body(cx.document);
    if !body.first().is_some_and(|first| is_entry(cx.source, first)) {
        return;
    }
    let entries: Vec<&Block<'_>> = body
        .iter()
        .filter(|block| is_entry(cx.source, block))
        .collect();
    let title = gist(section::without_number(subject.span.of(cx.source)));
    let repeats = gist(&entries[0].span.of(cx.source)["* ".len()..]).eq_ignore_ascii_case(title);
    let repairs = || {
        entries[1..]
            .iter()
            .any(|entry| cx.list("repairs").is_in(&entry.tokens))
    };
    if entries.len() >= 2 && (repeats || repairs()) {
        let found = format!(
            "This body is the log of {} squashed commits.",
            entries.len()
        );
        cx.explain(entries[0].span, found).whole();
    }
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

/// A subject without its `fix(scope):` prefix and its full stop.
fn gist(subject: &str) -> &str {
    let unprefixed = subject
        .split_once(": ")
        .filter(|(prefix, _)| !prefix.contains(' '));
    unprefixed
        .map_or(subject, |(_, rest)| rest)
        .trim()
        .trim_end_matches('.')
}
