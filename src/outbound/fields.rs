//! Each field of a post: scrubbed, tightened and kept to its budget.

use super::clip::{clip, shorten};
use super::scrub::{SECTIONS, WORDINESS, fixed, one_line};
use super::{Field, Style, fence};
use crate::text::normalize;

/// GitHub rejects a longer title.
const TITLE_LIMIT: usize = 256;

impl Style {
    /// One line without heading marks, clipped with no mark.
    pub fn title(&self, text: &str) -> String {
        let rules = [&self.scrubbed_rules(), WORDINESS].concat();
        // A credit line must go while it is a line, and joining lines can bring a phrase together.
        let line = one_line(&fixed(&normalize(text), &rules));
        let bare = line.trim_start_matches('#').strip_prefix(' ');
        let line = fixed(bare.unwrap_or(&line), &rules);
        shorten(&line, self.title, TITLE_LIMIT).unwrap_or(line)
    }

    /// The opening of a review.
    pub fn summary(&self, text: &str) -> String {
        self.field(Field::Summary, text)
    }

    /// The explanation of one finding.
    pub fn detail(&self, text: &str) -> String {
        self.field(Field::Detail, text)
    }

    /// A pull request's description.
    pub fn body(&self, text: &str) -> String {
        self.field(Field::Body, text)
    }

    /// An issue's description.
    pub fn issue_body(&self, text: &str) -> String {
        self.field(Field::IssueBody, text)
    }

    /// Any field. All but a title lose their empty sections, and have an open fence closed.
    pub fn field(&self, field: Field, text: &str) -> String {
        if field == Field::Title {
            return self.title(text);
        }
        let rules = [&self.scrubbed_rules(), WORDINESS, SECTIONS].concat();
        let text = fixed(&normalize(text), &rules);
        let text = fence::closed(text.trim_start_matches('\n').trim_end());
        clip(&text, self.budget(field))
    }
}
