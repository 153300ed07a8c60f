//! `edit-list`: a commit body that lists edits and gives no reason for any of them.

use super::{section, squash_log};
use crate::judge::Context;
use crate::text::{Block, Role, Token, TokenKind};

/// Fewer edits than this are a note, and no inventory.
const FEWEST_EDITS: usize = 3;

/// This many words of prose beside the list are taken to explain it.
const EXPLAINING_WORDS: usize = 10;

/// A longer sentence describes behaviour, even when it opens as an edit does.
const LONGEST_EDIT: usize = 20;

pub(crate) fn check(cx: &mut Context<'_>) {
    let body = section::body(cx.document);
    let items = body
        .iter()
        .filter(|block| block.item().is_some_and(|item| item.checked.is_none()));
    let edits: Vec<_> = items
        .clone()
        .filter(|item| is_edit(cx, &item.tokens))
        .collect();
    let is_inventory = edits.len() >= FEWEST_EDITS && edits.len() * 2 > items.count();
    if !is_inventory || !squash_log::entries(cx).is_empty() || is_explained(cx) {
        return;
    }
    let files = edits.iter().filter(|edit| edit.tokens.iter().any(is_path));
    // With the diff at hand, a list of files is for `restates-diff` to report.
    if files.count() < 2 || cx.change().is_none() {
        let found = format!(
            "This body lists {} edits and gives no reason for them.",
            edits.len()
        );
        cx.explain(edits[0].span, found).whole();
    }
}

fn is_explained(cx: &Context<'_>) -> bool {
    let paragraphs = cx.prose().filter(|block| block.role == Role::Paragraph);
    let explains =
        |sentence: &&[Token<'_>]| !is_edit(cx, sentence) || words(sentence) > LONGEST_EDIT;
    let explaining = paragraphs.flat_map(Block::sentences).filter(explains);
    let (faults, reasons) = (cx.list("faults"), cx.list("reasons"));
    explaining.map(words).sum::<usize>() >= EXPLAINING_WORDS
        || cx
            .document
            .subject()
            .is_some_and(|subject| faults.is_in(&subject.tokens))
        || cx.sentences().any(|(_, sentence)| reasons.is_in(sentence))
}

/// Whether the words open with an editing verb, or with a file and a colon.
fn is_edit(cx: &Context<'_>, tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [file, colon, ..] if is_path(file) && colon.is(":"))
        || cx.list("edits").at(tokens, 0).is_some()
}

fn words(tokens: &[Token<'_>]) -> usize {
    tokens.iter().filter(|token| token.is_word()).count()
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
