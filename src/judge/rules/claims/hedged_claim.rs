//! `hedged-claim`: a softener inside a claim.

use super::assertion::assertions;
use super::measurement;
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    if cx.hits.is_empty() || measurement::is_shown(cx) {
        return;
    }
    let asides = cx.list("asides");
    for assertion in assertions(cx) {
        if !asides.is_in(assertion.hit.sentence) {
            cx.report_hit(assertion.hit);
        }
    }
}
