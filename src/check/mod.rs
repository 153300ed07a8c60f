//! The one pipeline: gather texts and facts, judge, exempt, grade.

mod checkers;
mod pipeline;
mod stale;
mod table;

pub(crate) use table::TableSource;
