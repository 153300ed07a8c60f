use super::label::{Label, labels};
use crate::judge::Context;
use crate::text::comments::Class;
use crate::text::{Token, TokenKind};

const LONGEST_STEP: usize = 12;
const LONGEST_LABEL: usize = 5;
/// One label can be a useful heading. This many narrate.
const SERIES: usize = 3;

pub(crate) fn check(cx: &mut Context<'_>) {
    let mut bare = Vec::new();
    for label in labels(**cx).filter(|label| label.comment.class == Class::Plain) {
        if label.tokens().len() > LONGEST_STEP || cx.list("reason").is_in(label.tokens()) {
            continue;
        }
        if cx.list("number").at(label.tokens(), 0).is_some() {
            cx.advise(label.block.span).whole();
        } else if is_bare(cx, &label) {
            bare.push(label.block.span);
        }
    }
    if bare.len() >= SERIES {
        for span in bare {
            cx.advise(span).whole();
        }
    }
}

fn is_bare(cx: &Context<'_>, label: &Label<'_>) -> bool {
    let tokens = label.tokens();
    let is_word = |token: &Token<'_>| token.kind == TokenKind::Word;
    !label.code.is_empty()
        && tokens.len() <= LONGEST_LABEL
        && tokens.iter().all(is_word)
        && cx.list("verb").at(tokens, 0).is_some()
        && !cx.list("qualifier").is_in(tokens)
}
