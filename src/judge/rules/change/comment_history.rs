use super::label::comment_of;
use crate::judge::{Context, Hit};
use crate::text::comments::Class;
use crate::text::{Token, TokenKind};

pub(crate) fn check(cx: &mut Context<'_>) {
    for hits in cx.hits.chunk_by(|a, b| a.block.comment == b.block.comment) {
        if let Some(hit) = hits.iter().find(|hit| tells_of_edit(cx, hit))
            && !is_record(cx, hit)
        {
            cx.report_hit(hit);
        }
    }
}

fn tells_of_edit(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    let class = comment_of(cx, hit.block).map(|comment| comment.class);
    let opens = hit
        .block
        .tokens
        .first()
        .is_some_and(|first| first.span.start == hit.span().start);
    match hit.pattern.tag {
        "capitals" => hit
            .tokens()
            .first()
            .is_some_and(|word| !word.text.contains(char::is_lowercase)),
        // A doc comment's subject is its item, as in "Renamed from the key in the file".
        "opener" => opens && class != Some(Class::Doc),
        "beside" => class == Some(Class::Trailing),
        _ => true,
    }
}

/// Whether the history is the comment's point, as above a regression test or a migration.
fn is_record(cx: &Context<'_>, hit: &Hit<'_>) -> bool {
    let cites = |token: &Token<'_>| {
        token.kind == TokenKind::Link || (token.kind == TokenKind::Name && token.text.contains('#'))
    };
    let blocks = hit
        .block
        .comment
        .map_or(&[][..], |index| cx.document.blocks_of(index));
    blocks
        .iter()
        .any(|block| cx.list("record").is_in(&block.tokens) || block.tokens.iter().any(cites))
}
