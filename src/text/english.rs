//! Tells English from other languages, where the wording rules stay silent.

use super::{Token, TokenKind};

const ENGLISH: &[&str] = &[
    "the", "and", "of", "to", "is", "for", "that", "with", "this", "it", "be", "are", "not",
    "when", "from", "you", "we", "by", "on", "have", "or",
];

/// Short words that are common in French, Spanish, Portuguese, Italian, German, Dutch or Swedish.
const FOREIGN: &[&str] = &[
    "le", "la", "les", "des", "du", "une", "est", "et", "pour", "dans", "avec", "pas", "sur",
    "qui", "que", "de", "el", "los", "las", "una", "para", "por", "con", "del", "es", "en", "y",
    "se", "não", "uma", "com", "em", "da", "il", "che", "di", "della", "è", "der", "die", "das",
    "und", "ist", "nicht", "mit", "für", "ein", "eine", "wird", "von", "zu", "den", "auf", "het",
    "een", "van", "niet", "voor", "och", "att", "är", "un", "ce", "cette", "sehr", "wir", "im",
];

/// A text counts as English until its script or its short words say otherwise.
pub(super) fn is_english(tokens: &[Token<'_>]) -> bool {
    let (mut latin, mut other_script, mut english, mut foreign) = (0, 0, 0, 0);
    for token in tokens.iter().filter(|token| token.kind == TokenKind::Word) {
        let beyond_latin = token
            .text
            .chars()
            .filter(|letter| matches!(letter, '\u{370}'..='\u{1dff}' | '\u{2e80}'..))
            .count();
        if beyond_latin > 0 {
            other_script += beyond_latin.div_ceil(3);
        } else {
            latin += 1;
            english += usize::from(token.is_any(ENGLISH));
            foreign += usize::from(token.is_any(FOREIGN));
        }
    }
    // Text in another script names its code in Latin letters, so those count for half.
    let is_latin = other_script == 0 || other_script * 2 < latin || english > other_script;
    is_latin && (foreign < 2 || foreign <= english)
}
