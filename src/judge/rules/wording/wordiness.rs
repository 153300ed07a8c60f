//! Finds long phrases that have a short form.

use super::stray::report_unless_stray;
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    report_unless_stray(cx);
}
