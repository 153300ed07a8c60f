//! Finds a denial that only sets up its own answer, in one sentence or across two.

use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    let answers = cx.list("answers");
    for hit in cx.hits {
        let mut sentences = hit.block.sentences();
        let is_answered = hit.pattern.tag != "unanswered"
            || sentences
                .find(|sentence| sentence[0].span.start >= hit.span().end)
                .is_some_and(|next| answers.at(next, 0).is_some());
        if is_answered {
            cx.report_hit(hit);
        }
    }
}
