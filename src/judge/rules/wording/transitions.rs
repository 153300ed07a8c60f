//! Finds stiff connectives at the start of a sentence.

use super::stray::report_unless_stray;
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    report_unless_stray(cx);
}
