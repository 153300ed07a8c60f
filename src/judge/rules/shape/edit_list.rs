//! `edit-list`: a commit body that lists edits and gives no reason for any of them.

use super::{section, squash_log};
use crate::judge::Context;
use crate::text::{Block, Role, Token, TokenKind};

/// Fewer edits than this are a note, and no inventory.
const FEWEST_EDITS: usize = 3;

/// This many words of prose beside the list are taken to explain it.
const EXPLAINING_WORDS: usize = 20;

pub(crate) fn check(cx: &mut Context<'_>) {
    let body = section::body(cx.document);
    let items = || {
        body.iter()
            .filter(|block| block.item().is_some_and(|item| item.checked.is_none()))
    };
    let edits: Vec<&Block<'_>> = items().filter(|item| is_edit(cx, &item.tokens)).collect();
    if edits.len() < FEWEST_EDITS || edits.len() * 2 <= items().count() || !squash_log::entries(cx).is_empty() {
        return;
    }
    let prose = body
        .iter()
        .filter(|block| block.role == Role::Paragraph)
        .flat_map(Block::sentences);
    let explaining = prose
        .filter(|sentence| !is_edit(cx, sentence))
        .flatten()
        .filter(|token| token.is_word());
    let reasons = cx.list("reasons");
    if explaining.count() >= EXPLAINING_WORDS
        || cx.sentences().any(|(_, sentence)| reasons.is_in(sentence))
    {
        return;
    }
    let names_files = edits
        .iter()
        .filter(|edit| edit.tokens.iter().any(is_path))
        .count()
        >= 2;
    // With the diff at hand, a list of files is for `restates-diff` to report.
    if !(names_files && cx.change().is_some()) {
        let found = format!(
            "This body lists {} edits and gives no reason for them.",
            edits.len()
        );
        cx.explain(edits[0].span, found).whole();
    }
}

/// Whether the words open with an editing verb, or with a file and a colon.
fn is_edit(cx: &Context<'_>, tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [file, colon, ..] if is_path(file) && colon.is(":"))
        || cx.list("edits").at(tokens, 0).is_some()
}

fn is_path(token: &Token<'_>) -> bool {
    let extension = token
        .text
        .trim_matches('`')
        .rsplit_once('.')
        .map(|(_, extension)| extension);
    matches!(token.kind, TokenKind::Name | TokenKind::Code)
        && extension.is_some_and(|end| {
            (1..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase())
        })
}
