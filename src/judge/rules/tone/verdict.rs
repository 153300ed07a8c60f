//! `verdict`: a judgment of code's character, with no cause beside it.

use crate::judge::{Context, spoken};

pub(crate) fn check(cx: &mut Context<'_>) {
    for hits in cx
        .hits
        .chunk_by(|a, b| std::ptr::eq(a.sentence, b.sentence))
    {
        let hit = &hits[0];
        let tokens = &hit.block.tokens;
        let end = hit.sentence.last().map_or(0, |last| last.span.end);
        let rest = &tokens[tokens.partition_point(|token| token.span.start < end)..];
        if !cx.list("cause").is_in(hit.sentence) && cx.list("sequel").at(rest, 0).is_none() {
            let word = spoken(hit.tokens());
            cx.explain(hit.span(), format!("\"{word}\" gives no cause."));
        }
    }
}
