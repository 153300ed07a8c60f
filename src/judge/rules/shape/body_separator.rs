//! `body-separator`: a commit whose second line is not blank.

use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    let Some(subject) = cx.document.subject().filter(|subject| subject.is_english()) else {
        return;
    };
    let lines = &cx.document.lines;
    let second = lines
        .span(lines.line_of(subject.span.start) + 1)
        .trim(cx.source);
    if !second.is_empty() {
        cx.advise(second).whole();
    }
}
