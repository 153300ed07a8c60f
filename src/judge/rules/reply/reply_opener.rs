//! `reply-opener`: a reply that opens by contradicting.

use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    if let Some(hit) = cx.hits.first()
        && let Some((_, opening)) = cx.sentences().next()
        && std::ptr::eq(hit.sentence, opening)
    {
        cx.report_hit(hit);
    }
}
