//! `insult`: profanity and contempt.

use super::disguise;
use crate::judge::Context;

pub(crate) fn check(cx: &mut Context<'_>) {
    cx.report_hits();
    for token in cx.prose().flat_map(|block| &block.tokens) {
        if let Some(span) = disguise::swear_word_at(token, cx.source) {
            cx.advise(span);
        }
    }
}
