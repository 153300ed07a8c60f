//! `hedged-claim`: a softener inside a claim.

use super::assertion::assertions;
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    for assertion in assertions(cx) {
        cx.report_hit(assertion.hit);
    }
}
