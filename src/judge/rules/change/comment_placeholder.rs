use super::label::comment_of;
use crate::judge::{Context, Hit};
use crate::text::comments::Class;

pub(crate) fn check(cx: &mut Context<'_>) {
    for hits in cx.hits.chunk_by(|a, b| a.block.span == b.block.span) {
        if let Some(hit) = hits.iter().find(|hit| stands_in(cx, hit))
            && !cx.list("open").is_in(&hit.block.tokens)
        {
            cx.report_hit(hit);
        }
    }
}

fn stands_in(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    let is_doc = comment_of(cx, hit.block).is_some_and(|comment| comment.class == Class::Doc);
    let mut lead = hit
        .block
        .tokens
        .iter()
        .take_while(|token| token.span.start < hit.span().start);
    match hit.pattern.tag {
        "elision" => !is_doc,
        "dotted" => {
            !is_doc
                && lead.next().is_some_and(|dots| dots.is_any(&["...", "…"]))
                && lead.all(|token| token.is("("))
        }
        _ => true,
    }
}
