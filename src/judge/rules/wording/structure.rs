//! Finds signposts, and questions that the writer asks only to answer.

use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    for hit in cx.hits {
        // A question that ends its paragraph is a heading, or is meant for the reader.
        if hit.pattern.tag() != "reveal" || !hit.sequel().is_empty() {
            cx.report_hit(hit);
        }
    }
}
