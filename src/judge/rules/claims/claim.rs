//! `claim`: a measurement, comparison or completion with no evidence beside it.

use super::assertion::assertions;
use super::evidence::{self, Evidence};
use crate::judge::Context;
use crate::text::Token;

pub(crate) fn check(cx: &mut Context<'_>) {
    let methods = cx.list("methods");
    // One bare figure is the claim itself. A second one, or a word on how it was taken, backs it.
    let backs = |tokens: &[Token<'_>]| {
        let found: Vec<Evidence> = evidence::found_in(tokens).take(2).collect();
        !found.is_empty() && (found != [Evidence::Figure] || methods.is_in(tokens))
    };
    for assertion in assertions(cx) {
        if !assertion.is_backed(cx, backs) {
            cx.report_hit(assertion.hit);
        }
    }
}
