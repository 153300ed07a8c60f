//! Finds an appeal to authority with no source in its paragraph or the next.

use std::iter;

use crate::judge::Context;
use crate::text::{Block, Document, Token, TokenKind};

pub(crate) fn check(cx: &mut Context<'_>) {
    for hits in cx.hits.chunk_by(|a, b| std::ptr::eq(a.block, b.block)) {
        if !has_source(cx.document, hits[0].block) {
            for hit in hits {
                cx.report_hit(hit);
            }
        }
    }
}

fn has_source(document: &Document<'_>, block: &Block<'_>) -> bool {
    let next = document
        .blocks_after(block)
        .first()
        .filter(|next| next.comment == block.comment);
    let mut tokens = iter::once(block)
        .chain(next)
        .flat_map(|block| &block.tokens);
    block.tokens.last().is_some_and(|last| last.is(":")) || tokens.any(cites)
}

fn cites(token: &Token<'_>) -> bool {
    let is_year = matches!(token.text.parse(), Ok(1900..2100_u16));
    token.kind == TokenKind::Link || token.is_any(&["[", "rfc", "doi", "al"]) || is_year
}
