//! `absolute`: never, always or nobody about the past or about people.

use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    if let Some(hit) = cx.hits.first() {
        cx.report_hit(hit);
    }
}
