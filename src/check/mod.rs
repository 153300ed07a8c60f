//! The one pipeline: gather texts and facts, judge, exempt, grade.

pub(crate) mod checkers;
pub(crate) mod evidence;
mod pipeline;
mod stale;
pub(crate) mod table;

pub(crate) use table::TableSource;
