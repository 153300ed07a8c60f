//! The one pipeline: gather texts and facts, judge, exempt, grade.
//!
//! A [`Session`] turns each form of input into texts. For files, `files` pairs the two sides,
//! `diff` finds the added lines, `moves` takes out those that only moved, and `inherited` drops the
//! findings that an edited line already had. [`Pipeline`] takes each text to its verdict.

mod audit;
mod authorship;
mod batch;
mod change;
pub(crate) mod checkers;
mod confirm;
mod content;
mod diff;
mod edited;
pub(crate) mod evidence;
mod files;
mod inherited;
pub(crate) mod measure;
mod message;
mod moves;
mod net;
mod parallel;
mod pipeline;
mod push;
mod range;
mod renames;
mod revisions;
mod reword;
mod roles;
mod scope;
mod session;
pub(crate) mod stale;
pub(crate) mod table;
mod templates;
mod trace;
mod written;

pub(crate) use authorship::is_dependency_bot;
pub(crate) use batch::kind_named;
pub(crate) use content::read_message;
pub(crate) use pipeline::{Message, Pipeline};
pub(crate) use push::PushedRef;
pub(crate) use range::Bound;
pub(crate) use session::Session;
pub(crate) use table::TableSource;
