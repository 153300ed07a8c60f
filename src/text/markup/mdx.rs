//! Blanks what MDX adds to Markdown, so that a Markdown parser can read the rest in place.

use super::{Passage, Piece, inline, line};
use crate::text::{Role, Span, TokenKind};

/// The source with its fences, module code, tag lines and expressions turned to spaces.
///
/// MDX has no indented code, so a fence counts at any depth. Each blanked region becomes a passage.
pub(super) fn blank(source: &str, start: usize, regions: &mut Vec<Passage>) -> String {
    let lines: Vec<Span> = Span::new(start, source.len()).lines(source).collect();
    let text = |line: &Span| {
        line.of(source)
            .trim_start_matches([' ', '\t', '>'])
            .trim_end()
    };
    let mut blanked = source[..start].to_owned();
    let mut at = 0;
    while let Some(first) = lines.get(at) {
        let rest = &lines[at..];
        let through = |skip: usize, ends: &dyn Fn(&str) -> bool| {
            rest.iter()
                .skip(skip)
                .position(|line| ends(text(line)))
                .map_or(rest.len(), |last| skip + last + 1)
        };
        let head = text(first);
        let item =
            line::bullet(head, super::Dialect::Text).map_or(head, |(marker, _)| &head[marker..]);
        let starts_paragraph = at == 0 || text(&lines[at - 1]).is_empty();
        let region = if let Some(opening) = line::fence(item) {
            Some((
                Role::Code,
                through(1, &|next| line::closes_fence(next, opening)),
            ))
        } else if starts_paragraph
            && ["import ", "export "]
                .iter()
                .any(|word| first.of(source).starts_with(word))
        {
            Some((Role::Code, through(1, &str::is_empty)))
        } else if head.starts_with("{/*") {
            Some((Role::Hidden, through(0, &|next| next.contains("*/}"))))
        } else if inline::tag_name(head.as_bytes()).is_some()
            && head
                .find('>')
                .is_none_or(|end| end + 1 == head.len() || head.ends_with("/>"))
        {
            let ends = |line: &Span| {
                line.of(source).trim().is_empty() || line.of(source).trim_end().ends_with('>')
            };
            Some((
                Role::Hidden,
                rest.iter()
                    .position(ends)
                    .map_or(rest.len(), |last| last + 1),
            ))
        } else {
            (head.starts_with('{') && head.ends_with('}') || head.starts_with(":::"))
                .then_some((Role::Hidden, 1))
        };
        let own = &rest[..region.map_or(1, |(_, count)| count)];
        for line in own {
            match region {
                Some(_) => blanked.extend(std::iter::repeat_n(' ', line.len())),
                None => blanked.push_str(line.of(source)),
            }
            blanked.push('\n');
        }
        let span = first.to(own[own.len() - 1]);
        regions.extend(region.map(|(role, _)| {
            if role == Role::Hidden {
                Passage::hidden(span)
            } else {
                Passage::new(role, span)
            }
        }));
        at += own.len();
    }
    blanked.truncate(source.len());
    blanked
}

/// Masks each `{expression}` in a passage's text. One that holds a comment is hidden.
pub(super) fn mask_expressions(source: &str, passage: &mut Passage) {
    for piece in std::mem::take(&mut passage.pieces) {
        let Piece::Text(mut rest) = piece else {
            passage.pieces.push(piece);
            continue;
        };
        while let Some(open) = rest.of(source).find('{')
            && let Some(length) = rest.skip(open).of(source).find('}')
        {
            let expression = Span::new(rest.start + open, rest.start + open + length + 1);
            passage
                .pieces
                .push(Piece::Text(Span::new(rest.start, expression.start)));
            passage
                .pieces
                .push(match expression.of(source).starts_with("{/*") {
                    true => Piece::Hidden(expression),
                    false => Piece::Masked(TokenKind::Code, expression),
                });
            rest.start = expression.end;
        }
        passage.pieces.push(Piece::Text(rest));
    }
}
