//! Finds signposts, and questions that the writer asks only to answer.

use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    for hit in cx.hits {
        // A question that ends its paragraph is a heading, or is meant for the reader.
        let last = hit.block.sentences().last();
        let ends_block = last.is_some_and(|last| std::ptr::eq(last, hit.sentence));
        if hit.pattern.tag() != "reveal" || !ends_block {
            cx.report_hit(hit);
        }
    }
}
