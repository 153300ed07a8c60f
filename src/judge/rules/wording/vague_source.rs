//! Finds an appeal to authority in a paragraph that cites nothing.

use crate::judge::Context;
use crate::text::{Token, TokenKind};

pub(crate) fn check(cx: &mut Context<'_>) {
    for hits in cx.hits.chunk_by(|a, b| std::ptr::eq(a.block, b.block)) {
        if !hits[0].block.tokens.iter().any(cites) {
            for hit in hits {
                cx.report_hit(hit);
            }
        }
    }
}

fn cites(token: &Token<'_>) -> bool {
    let is_year = matches!(token.text.parse(), Ok(1900..2100_u16));
    token.kind == TokenKind::Link || token.is_any(&["[", "rfc", "doi", "al"]) || is_year
}
