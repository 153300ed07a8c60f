use crate::judge::Context;
use crate::text::Span;
use crate::text::comments::{Class, Comment};

const RULER_MARKS: &str = "-=*#/~_+%;─━═—";
const SHORTEST_RULER: usize = 8;
const SHORTEST_FLANK: usize = 3;
/// More lines between rulers are an explanation, a table or a diagram.
const MOST_LINES: usize = 5;
/// Marks around these words warn a reader, or bound a region for a tool.
const NOTICES: &[&str] = &[
    "WARNING",
    "IMPORTANT",
    "CAUTION",
    "DANGER",
    "DO NOT",
    " BEGIN ",
    " START ",
    " END ",
];

pub(crate) fn check(cx: &mut Context<'_>) {
    let scene = **cx;
    let comments = || scene.document.comments.iter();
    let is_new = |comment: &&Comment| comment.class == Class::Plain && scene.is_added(comment.span);
    let banners: Vec<Span> = comments()
        .filter(is_new)
        .filter(|comment| is_banner(comment, scene.source))
        .map(|comment| comment.span)
        .collect();
    let is_old_ruler = |line: Span| !scene.is_added(line) && is_decorated(line.of(scene.source));
    let had_one = || {
        let mut plain = comments().filter(|comment| comment.class == Class::Plain);
        plain.any(|comment| comment.span.lines(scene.source).any(is_old_ruler))
    };
    if !banners.is_empty() && !had_one() {
        for span in banners {
            cx.advise(span).whole();
        }
    }
}

fn is_banner(comment: &Comment, source: &str) -> bool {
    let text = comment.span.of(source);
    let mut lines = text.lines().filter(|line| line.trim().len() > "/*".len());
    let (first, last) = (lines.next().unwrap_or_default(), lines.next_back());
    comment.lines.len() <= MOST_LINES
        && !text.contains(['|', '│'])
        && !NOTICES.iter().any(|notice| text.contains(notice))
        && is_decorated(first)
        && last.is_none_or(is_ruler)
}

fn is_decorated(line: &str) -> bool {
    is_ruler(line) || is_flanked(line)
}

fn is_mark(character: char) -> bool {
    RULER_MARKS.contains(character)
}

/// A line without the markers that spaces part from its text.
fn inside(line: &str) -> &str {
    let line = line.trim();
    let opened = ["// ", "# ", "/* ", "* ", "-- ", "<!-- ", "; ", ";; ", "% "]
        .iter()
        .find_map(|open| line.strip_prefix(open));
    let line = opened.unwrap_or(line);
    [" */", " -->"]
        .iter()
        .find_map(|close| line.strip_suffix(close))
        .unwrap_or(line)
        .trim()
}

fn is_ruler(line: &str) -> bool {
    let text = inside(line);
    text.chars().all(is_mark) && text.chars().count() >= SHORTEST_RULER
}

/// Whether a line is a label between marks, as in `--- Parsing ---`.
fn is_flanked(line: &str) -> bool {
    let text = inside(line);
    let left = text.chars().take_while(|&mark| is_mark(mark)).count();
    let right = text.chars().rev().take_while(|&mark| is_mark(mark)).count();
    let label = text.trim_matches(is_mark);
    left >= 2
        && right >= SHORTEST_FLANK
        && label.starts_with(' ')
        && label.ends_with(' ')
        && label.contains(char::is_alphabetic)
        && !label.contains("--")
}
