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
    let list = |block: &Block<'_>| block.item().map(|item| item.list);
    let mut lists: Vec<_> = edits.iter().map(|edit| list(edit)).collect();
    lists.sort_unstable();
    let has_run = lists
        .chunk_by(PartialEq::eq)
        .any(|run| run.len() >= FEWEST_EDITS);
    // Under headings, the edits are one part of a description whose other parts give the goal.
    let has_headings = body
        .iter()
        .any(|block| matches!(block.role, Role::Heading(_)));
    let is_inventory = has_run && !has_headings && edits.len() * 2 > items.count();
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
    let introduces_behaviour = |block: &Block<'_>| cx.list("behaviour").is_in(&block.tokens);
    let bullets = cx.prose().filter(|block| block.item().is_some());
    // A bullet's first sentence may be an edit whose verb is not listed, so only its length tells.
    let remarks = bullets
        .flat_map(|bullet| bullet.sentences().enumerate())
        .filter(|(at, sentence)| *at > 0 || words(sentence) > LONGEST_EDIT)
        .map(|(_, sentence)| sentence);
    let explaining = paragraphs
        .clone()
        .flat_map(Block::sentences)
        .chain(remarks)
        .filter(explains);
    let (faults, reasons) = (cx.list("faults"), cx.list("reasons"));
    explaining.map(words).sum::<usize>() >= EXPLAINING_WORDS
        || paragraphs.into_iter().any(introduces_behaviour)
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
