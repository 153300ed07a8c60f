//! `body-separator`: a commit whose body starts on its second line.

use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(subject) = cx.document.subject() else { return };
    let lines = &cx.document.lines;
    let second = lines.span(lines.line_of(subject.span.start) + 1).trim(cx.source);
    let text = second.of(cx.source);
    if !text.is_empty() && !is_tag(text) && !is_sibling(subject.span.of(cx.source), text) {
        cx.advise(second).whole();
    }
}

/// A line such as `[ci skip]` or `closes #12`, which reads well at the end of a subject.
fn is_tag(line: &str) -> bool {
    let is_reference = line.split_whitespace().nth(2).is_none() && line.ends_with(|last: char| last.is_ascii_digit());
    is_reference || (line.starts_with('[') && line.ends_with(']'))
}

/// Whether both lines are entries of equal rank, as `Fix: ...` over `New: ...` are. Neither is a body.
fn is_sibling(first: &str, second: &str) -> bool {
    let is_entry = |line: &str| line.split_once(':').is_some_and(|(kind, _)| kind.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    is_entry(first) && is_entry(second)
}
