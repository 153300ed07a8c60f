//! `narration`: talk about the reply, where the reader wants its result.

use super::outline::{Outline, Section};
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    let outline = Outline::of(cx.document);
    // Plans and questions to the person are what the last two sections are for.
    let plans = outline
        .headings
        .iter()
        .find(|heading| heading.section >= Section::Next);
    let last = cx.prose().next_back().map(|block| block.span);
    for hit in cx.hits {
        let is_plan =
            hit.block.item().is_some() && plans.is_some_and(|heading| heading.span < hit.span());
        let stands = match hit.pattern.tag {
            "announcement" => !is_plan,
            "offer" => !is_plan && Some(hit.block.span) == last,
            _ => true,
        };
        if stands {
            cx.report_hit(hit);
        }
    }
}
