//! `done-unverified`: work under Done that was not checked, or is broken for no stated reason.

use super::outline::{BROKEN, DASHES, Entry, Outline, Section};
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    let hits = cx.hits;
    for entry in Outline::of(cx.document).under(Section::Done) {
        if let Some(admission) = entry.hit(hits, "unchecked") {
            cx.explain(
                admission.span(),
                "This item is under Done and says that it was not checked.",
            );
        } else if entry.is_marked(BROKEN) && entry.hit(hits, "reason").is_none() && !goes_on(entry)
        {
            let message = format!(
                "{BROKEN} means still broken, and this gives no reason. Add it, as in \"{BROKEN} Export: times out past 10,000 rows\"."
            );
            cx.report(entry.span(), message).whole();
        }
    }
}

/// Whether the item has a second part, after a mark or nested under it.
fn goes_on(entry: &Entry<'_>) -> bool {
    let named = entry.head.iter().skip_while(|token| token.is_symbol());
    let mut rest = named
        .skip_while(|token| !token.is_any(&[":", ";", ",", ".", "("]) && !token.is_any(&DASHES));
    entry.has_code_block
        || entry.tokens.len() > entry.head.len()
        || rest.any(|token| !token.is_symbol())
}
