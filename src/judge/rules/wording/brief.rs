//! Tells a bare remark from one that stands in an argument, by the length of its text.

use crate::judge::{Context, Hit};

/// A text longer than this has room to state a view and to answer it.
pub(super) const ARGUMENT_WORDS: usize = 40;

/// Whether the hit's comment, or else its whole text, has at most this many words.
pub(crate) fn is_within(cx: &Context<'_>, hit: &Hit<'_>, most: usize) -> bool {
    let blocks = match hit.block.comment {
        Some(comment) => cx.document.blocks_of(comment),
        None => &cx.document.blocks,
    };
    let prose = blocks.iter().filter(|block| block.role.is_prose());
    let tokens = prose.flat_map(|block| &block.tokens);
    tokens.filter(|token| token.is_word()).nth(most).is_none()
}

/// Reports each hit, and one tagged `brief` only in a text too short for an argument.
pub(crate) fn report_hits(cx: &mut Context<'_>) {
    for hit in cx.hits {
        if hit.pattern.tag != "brief" || is_within(cx, hit, ARGUMENT_WORDS) {
            cx.report_hit(hit);
        }
    }
}
