//! A closing reply as the contract sees it: sections, the entries in them, and the scope line.

use crate::judge::Hit;
use crate::text::{Block, Document, Role, Span, Token, TokenKind, span_of};

const DONE: &str = "\u{2705}";
pub(super) const BROKEN: &str = "\u{274c}";
pub(super) const GATED: &str = "\u{1f51c}";
pub(super) const GLYPHS: [&str; 3] = [DONE, BROKEN, GATED];
pub(super) const DASHES: [&str; 4] = ["\u{2014}", "\u{2013}", "-", "--"];

/// In the contract's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Done,
    Verifications,
    Artifacts,
    Next,
    Recommended,
}

/// The labels inside Next, in the contract's order. All but the first are the person's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Mine,
    Yours,
    Decide,
    Do,
    Elsewhere,
}

pub(super) struct Heading {
    pub section: Section,
    pub span: Span,
    pub is_empty: bool,
}

/// A list item, table row or paragraph of a section, with all that is nested under it.
pub(super) struct Entry<'d> {
    pub section: Section,
    pub label: Option<Label>,
    /// Its own text, without labels and without what is nested.
    pub head: &'d [Token<'d>],
    pub tokens: Vec<&'d Token<'d>>,
    /// The depth of its list. `None` for a paragraph or a table row.
    pub depth: Option<u8>,
    pub has_code_block: bool,
}

#[derive(Default)]
pub(super) struct Outline<'d> {
    pub headings: Vec<Heading>,
    pub labels: Vec<(Label, Span)>,
    pub entries: Vec<Entry<'d>>,
    /// From the word `Scope` to the end of its line.
    pub scope: Option<&'d [Token<'d>]>,
}

impl Section {
    fn named(heading: &Block<'_>) -> Option<Self> {
        let words = heading.tokens.iter().filter(|token| !token.is_symbol());
        let words: Vec<&str> = words.take(4).map(|token| token.lower.as_ref()).collect();
        match words.as_slice() {
            ["done"] => Some(Self::Done),
            ["verifications"] => Some(Self::Verifications),
            ["artifacts" | "artefacts"] => Some(Self::Artifacts),
            ["next"] => Some(Self::Next),
            ["recommended", "next", "steps" | "step"] => Some(Self::Recommended),
            _ => None,
        }
    }
}

impl Label {
    /// The label that `tokens` open with, and the tokens after it.
    fn opening<'d>(tokens: &'d [Token<'d>]) -> Option<(Self, &'d [Token<'d>])> {
        let (word, rest) = tokens.split_first()?;
        let label = match word.text {
            "Mine" => Self::Mine,
            "Yours" => Self::Yours,
            "Decide" => Self::Decide,
            "Do" => Self::Do,
            "Elsewhere" => Self::Elsewhere,
            _ => return None,
        };
        let is_separator = |token: &&Token<'_>| token.is_any(&[":", "."]) || token.is_any(&DASHES);
        let separators = rest.iter().take_while(is_separator).count();
        let stands_alone = rest.first().is_none_or(|next| word.bold && !next.bold);
        (separators > 0 || stands_alone).then_some((label, rest.get(separators..)?))
    }
}

impl<'d> Entry<'d> {
    pub fn span(&self) -> Span {
        span_of(self.head)
    }

    /// The first of a rule's hits with this tag, here or in what is nested.
    pub fn hit<'h>(&self, hits: &'h [Hit<'h>], tag: &str) -> Option<&'h Hit<'h>> {
        hit_in(self.extent(), hits, tag)
    }

    /// Its span with all that is nested.
    pub fn extent(&self) -> Span {
        self.tokens
            .last()
            .map_or(self.span(), |last| self.span().to(last.span))
    }

    /// Whether its own text holds a status glyph.
    pub fn is_marked(&self, glyph: &str) -> bool {
        self.head.iter().any(|token| token.is(glyph))
    }

    pub fn words(&self) -> impl Iterator<Item = &'d Token<'d>> {
        let is_word = |token: &&Token<'_>| token.kind == TokenKind::Word;
        self.tokens.iter().copied().filter(is_word)
    }

    /// The numbers that it cites as `#3`.
    pub fn cited_ids(&self) -> impl Iterator<Item = u32> {
        self.tokens
            .iter()
            .filter_map(|token| token.text.strip_prefix('#')?.parse().ok())
    }

    /// Whether it says no more than "none".
    pub fn is_placeholder(&self) -> bool {
        const EMPTY: [&str; 7] = ["none", "nothing", "n/a", "na", "tbd", "todo", "empty"];
        const PADDING: [&str; 13] = [
            "yet",
            "to",
            "report",
            "do",
            "for",
            "now",
            "here",
            "else",
            "left",
            "needed",
            "you",
            "pending",
            "remaining",
        ];
        let mut said = self.tokens.iter().filter(|token| !token.is_symbol());
        let opens_empty = said.next().is_none_or(|first| first.is_any(&EMPTY));
        !self.has_code_block && opens_empty && said.all(|token| token.is_any(&PADDING))
    }
}

impl<'d> Outline<'d> {
    pub fn of(document: &'d Document<'d>) -> Self {
        let mut outline = Self::default();
        // The open section, and the level of its heading.
        let mut open: Option<(Section, u8)> = None;
        for block in &document.blocks {
            outline.scope = outline.scope.or_else(|| scope_line(document, block));
            if let Role::Heading(level) = block.role {
                if let Some(section) = Section::named(block) {
                    open = Some((section, level));
                    outline.headings.push(Heading {
                        section,
                        span: block.span,
                        is_empty: true,
                    });
                    continue;
                }
                let is_label = Label::opening(&block.tokens).is_some();
                open = open.filter(|&(_, own)| level > own || is_label);
            }
            if let Some((section, _)) = open {
                outline.take(document, section, block);
            }
        }
        outline
    }

    pub fn has_sections(&self) -> bool {
        !self.headings.is_empty()
    }

    pub fn under(&self, section: Section) -> impl Iterator<Item = &Entry<'d>> {
        self.entries
            .iter()
            .filter(move |entry| entry.section == section)
    }

    fn take(&mut self, document: &Document<'_>, section: Section, block: &'d Block<'d>) {
        if matches!(block.role, Role::Ruler | Role::Hidden) {
            return;
        }
        if let Some(heading) = self.headings.last_mut() {
            heading.is_empty = false;
        }
        if let (Role::Code, Some(entry)) = (block.role, self.open_entry()) {
            entry.has_code_block = true;
        }
        // With no blank line before it, a label or the scope line runs on from the item above.
        let mut start = 0;
        let mut offset = 0;
        for line in lines(document, block) {
            let is_scope = self
                .scope
                .is_some_and(|scope| span_of(scope) == span_of(line));
            if is_scope || (section == Section::Next && Label::opening(line).is_some()) {
                self.piece(document, section, block, start..offset);
                start = if is_scope {
                    offset + line.len()
                } else {
                    offset
                };
            }
            offset += line.len();
        }
        self.piece(document, section, block, start..offset);
    }

    fn piece(
        &mut self,
        document: &Document<'_>,
        section: Section,
        block: &'d Block<'d>,
        range: std::ops::Range<usize>,
    ) {
        let depth = block
            .item()
            .map(|item| item.depth)
            .filter(|_| range.start == 0);
        let mut head = block.tokens.get(range).unwrap_or_default();
        while let Some((label, rest)) = Label::opening(head).filter(|_| section == Section::Next) {
            let own = head.get(..head.len() - rest.len()).unwrap_or_default();
            self.labels.push((label, span_of(own)));
            head = rest;
        }
        if head.is_empty() || matches!(block.role, Role::Heading(_)) {
            return;
        }
        let line = |span: Span| document.lines.line_of(span.start);
        let continues = |entry: &&mut Entry<'_>| match block.role {
            Role::Cell => line(entry.span()) == line(block.span),
            _ => block.nested || (entry.depth.is_some() && depth > entry.depth),
        };
        if let Some(entry) = self.open_entry().filter(continues) {
            return entry.tokens.extend(head);
        }
        let label = self.labels.last().filter(|_| section == Section::Next);
        self.entries.push(Entry {
            section,
            label: label.map(|&(label, _)| label),
            head,
            tokens: head.iter().collect(),
            depth,
            has_code_block: false,
        });
    }

    /// The last entry, unless a heading or a label came after it.
    fn open_entry(&mut self) -> Option<&mut Entry<'d>> {
        let heading = self.headings.last().map(|heading| heading.span);
        let boundary = heading.max(self.labels.last().map(|&(_, span)| span));
        self.entries
            .last_mut()
            .filter(|entry| Some(entry.span()) > boundary)
    }
}

/// A block's tokens, line by line.
fn lines<'d>(
    document: &Document<'_>,
    block: &'d Block<'d>,
) -> impl Iterator<Item = &'d [Token<'d>]> {
    let between =
        |a: &Token<'_>, b: &Token<'_>| Span::new(a.span.end, b.span.start).of(document.source);
    block
        .tokens
        .chunk_by(move |a, b| !between(a, b).contains('\n'))
}

fn scope_line<'d>(document: &Document<'_>, block: &'d Block<'d>) -> Option<&'d [Token<'d>]> {
    lines(document, block).find(|line| match line {
        [scope, colon, ..] => scope.bold && scope.is("scope") && colon.is(":"),
        _ => false,
    })
}

/// The first hit with this tag inside `span`.
pub(super) fn hit_in<'h>(span: Span, hits: &'h [Hit<'h>], tag: &str) -> Option<&'h Hit<'h>> {
    let first = hits.partition_point(|hit| hit.span().start < span.start);
    let mut inside = hits
        .get(first..)?
        .iter()
        .take_while(|hit| hit.span().start < span.end);
    inside.find(|hit| hit.pattern.tag == tag)
}

/// Whether a token names a check or gives a figure, where a plain word could only assert.
pub(super) fn is_specific(token: &Token<'_>) -> bool {
    !matches!(
        token.kind,
        TokenKind::Word | TokenKind::Symbol | TokenKind::Marker
    )
}
