//! `unbacked-done`: a verdict of success with no command or result.

use super::assertion::assertions;
use super::evidence;
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    for assertion in assertions(cx) {
        if !assertion.is_backed(cx, evidence::is_in) {
            cx.report_hit(assertion.hit);
        }
    }
}
