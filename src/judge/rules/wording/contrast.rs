//! Finds a denial that only sets up its own answer, in one sentence or across two.

use super::brief;
use crate::judge::{Context, Kind};

pub(crate) fn check(cx: &mut Context<'_>) {
    let answers = cx.list("answers");
    let may_argue = matches!(cx.kind, Kind::Commit | Kind::Comment);
    for hit in cx.hits {
        if may_argue && !brief::is_within(cx, hit, brief::ARGUMENT_WORDS) {
            continue;
        }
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
