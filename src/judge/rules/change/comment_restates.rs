use super::label::{Label, labels};
use crate::judge::Context;
use crate::text::{Token, TokenKind};

const MOST_TOKENS: usize = 10;

/// Verbs, each with the words or marks that say the same in code.
#[rustfmt::skip]
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (&["create", "make", "initialize", "initialise", "instantiate", "define", "declare", "set", "setup", "assign", "get", "store"],
        &[" = ", " := ", "new", "def", "function", "fn", "init"]),
    (&["check", "verify", "assert", "ensure"], &["if", "assert", "expect"]),
    (&["increment", "increase"], &["++", "+= 1"]),
    (&["decrement", "decrease"], &["--", "-= 1"]),
    (&["loop", "iterate", "over", "through", "each"], &["for", "while"]),
    (&["print", "log", "display"], &["print", "println", "log", "logger", "echo"]),
    (&["add", "append"], &["push", "append", "insert", "add"]),
    (&["remove", "delete"], &["remove", "delete", "del", "rm"]),
    (&["import"], &["require", "use", "include"]),
    (&["call", "invoke", "run", "execute", "function", "method"], &["("]),
];

pub(crate) fn check(cx: &mut Context<'_>) {
    let empty = cx.list("empty");
    for label in labels(**cx) {
        let tokens = label.tokens();
        let is_plain = |token: &Token<'_>| {
            matches!(
                token.kind,
                TokenKind::Word | TokenKind::Name | TokenKind::Number
            )
        };
        if tokens.len() > MOST_TOKENS || !tokens.iter().all(is_plain) || !is_statement(label.code) {
            continue;
        }
        let code = Code::new(label.code);
        let words: Vec<_> = tokens.iter().filter(|token| !empty.has(token)).collect();
        let repeats = |word: &Token<'_>| parts(word.text).all(|part| code.has(&part));
        if words.len() >= 2
            && words.iter().any(|word| repeats(word))
            && words
                .iter()
                .all(|word| repeats(word) || code.means(&word.lower))
            && !heads_group(cx, &label, &words)
        {
            cx.advise(label.block.span).whole();
        }
    }
}

/// Whether a line does something, and is no entry of a table or closing bracket.
fn is_statement(code: &str) -> bool {
    code.starts_with(|first: char| first.is_alphabetic() || "_$+".contains(first))
        && !code.ends_with(',')
}

/// Whether the comment may be a heading: the next line is a sibling of the first, and is about
/// something else.
fn heads_group(cx: &Context<'_>, label: &Label<'_>, words: &[&Token<'_>]) -> bool {
    let line = |number| cx.document.lines.span(number).of(cx.source);
    let indent = |text: &str| text.len() - text.trim_start().len();
    let (first, next) = (line(label.line), line(label.line + 1));
    let opens_with_verb = words.first().is_some_and(|word| {
        SYNONYMS.iter().any(|(verbs, _)| word.is_any(verbs)) || label.code.contains('(')
    });
    let is_sibling = indent(first) == indent(next) && is_statement(next.trim());
    is_sibling && (!opens_with_verb || parts(first).take(2).eq(parts(next).take(2)))
}

struct Code<'a> {
    text: &'a str,
    words: Vec<String>,
}

impl<'a> Code<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            words: parts(text).collect(),
        }
    }

    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| stem(own) == stem(word))
    }

    fn means(&self, verb: &str) -> bool {
        let shows = |sign: &&str| match sign.starts_with(char::is_alphabetic) {
            true => self.words.iter().any(|word| word == sign),
            false => self.text.contains(sign),
        };
        let is_verb = |known: &&str| stem(known) == stem(verb);
        SYNONYMS
            .iter()
            .any(|(verbs, signs)| verbs.iter().any(is_verb) && signs.iter().any(shows))
    }
}

/// The lower-case words of `snake_case`, `camelCase` and `HTTPClient` names.
fn parts(text: &str) -> impl Iterator<Item = String> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        let bytes = rest.as_bytes();
        let breaks = |&at: &usize| {
            let after_capital = bytes[at - 1].is_ascii_uppercase();
            let opens_word =
                !after_capital || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            !bytes[at].is_ascii_alphanumeric() || (bytes[at].is_ascii_uppercase() && opens_word)
        };
        let (word, tail) = rest.split_at((1..bytes.len()).find(breaks).unwrap_or(bytes.len()));
        rest = tail;
        (!word.is_empty()).then(|| word.to_ascii_lowercase())
    })
}

fn stem(word: &str) -> &str {
    let root = ["ies", "ing", "ed", "es", "s", "e", "y"]
        .iter()
        .find_map(|ending| {
            word.strip_suffix(ending)
                .filter(|root| root.len() >= 3 && !(*ending == "s" && root.ends_with('s')))
        });
    root.unwrap_or(word)
}
