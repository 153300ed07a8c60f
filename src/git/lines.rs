//! Which lines differ between two texts.

use std::ops::Range;

use gix::diff::blob::{Algorithm, InternedInput, diff_with_slider_heuristics};

/// Lines of the old text that gave way to lines of the new. Line numbers start at 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The hunks of git's default diff, except that a missing last line feed is no change.
pub(crate) fn hunks(old: &str, new: &str) -> Vec<Hunk> {
    if old.is_empty() || new.is_empty() {
        let whole = |text: &str| 1..text.split_terminator('\n').count() + 1;
        let (old, new) = (whole(old), whole(new));
        return Vec::from_iter((old != new).then_some(Hunk { old, new }));
    }
    let mut input = InternedInput::default();
    let count = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32 + 1;
    input.reserve(count(old), count(new));
    input.update_before(old.split_terminator('\n'));
    input.update_after(new.split_terminator('\n'));
    let lines = |tokens: Range<u32>| tokens.start as usize + 1..tokens.end as usize + 1;
    diff_with_slider_heuristics(Algorithm::Myers, &input)
        .hunks()
        .map(|hunk| Hunk {
            old: lines(hunk.before),
            new: lines(hunk.after),
        })
        .collect()
}
