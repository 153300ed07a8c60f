//! `long-thread`: a thread that a call would settle sooner.

use crate::judge::Context;
use crate::text::span_of;

pub(crate) fn check(cx: &mut Context<'_>) {
    if let Some(length) = cx.facts.thread_length
        && length > cx.number("max-replies")
        && let Some((_, opening)) = cx.sentences().next()
        && !cx.list("settled").is_in(opening)
        && !cx
            .sentences()
            .any(|(_, sentence)| cx.list("call").is_in(sentence))
    {
        let found = format!("This is reply {length} in its thread.");
        cx.explain(span_of(opening), found).whole();
    }
}
