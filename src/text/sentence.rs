//! Finds where sentences end.

use std::ops::Range;

use super::{Token, TokenKind};

const ABBREVIATIONS: &[&str] = &[
    "e.g", "i.e", "eg", "ie", "cf", "vs", "viz", "approx", "incl", "excl", "resp", "fig", "eq",
    "al", "mr", "mrs", "ms", "dr", "prof", "st", "a.k.a", "w.r.t", "esp", "u.s",
];

/// Abbreviations that may also end a sentence, so the next word's case decides.
const OPEN_ABBREVIATIONS: &[&str] = &[
    "etc", "no", "inc", "ltd", "co", "min", "max", "sec", "ver", "ref", "p",
];

/// The token ranges of a block's sentences.
pub(super) fn split(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let (mut start, mut at) = (0, 0);
    while at < tokens.len() {
        let stop = at;
        at += 1;
        if !is_stop(tokens, stop) {
            continue;
        }
        let closes = |token: &Token<'_>| token.is_symbol() && !token.spaced;
        at += tokens[at..]
            .iter()
            .take_while(|token| closes(token))
            .count();
        if tokens
            .get(at)
            .is_some_and(|next| ends_sentence(&tokens[start..=stop], next))
        {
            sentences.push(start..at);
            start = at;
        }
    }
    if start < tokens.len() {
        sentences.push(start..tokens.len());
    }
    sentences
}

fn is_stop(tokens: &[Token<'_>], at: usize) -> bool {
    let token = &tokens[at];
    match token.kind {
        TokenKind::Symbol => {
            !token.spaced && token.text.starts_with(['.', '!', '?', '。', '！', '？'])
        }
        TokenKind::Quotation => token.text.ends_with(['.', '!', '?']),
        _ => false,
    }
}

fn ends_sentence(sentence: &[Token<'_>], next: &Token<'_>) -> bool {
    let [.., word, stop] = sentence else {
        return false;
    };
    if !stop.text.is_ascii() && stop.is_symbol() {
        return true;
    }
    if !next.spaced {
        return false;
    }
    let is_initial = word.text.len() == 1 && word.is_capitalized() && sentence.len() > 2 && {
        let before = &sentence[sentence.len() - 3];
        before.is_capitalized() && next.is_capitalized() && sentence.len() > 3
    };
    match stop.text {
        "." if word.is_any(ABBREVIATIONS) && word.spaced | (word.text.len() > 2) || is_initial => {
            word.is("ms") && !word.is_capitalized()
        }
        "." if sentence.len() == 2 && word.kind == TokenKind::Number => false,
        "." if !word.is_any(OPEN_ABBREVIATIONS) => true,
        "!" | "?" => true,
        _ => next.is_capitalized(),
    }
}
