//! The rules for an agent's closing reply.

mod contract;
pub(crate) mod done_unverified;
mod furniture;
pub(crate) mod narration;
pub(crate) mod options_table;
mod outline;
pub(crate) mod pending_missing;
pub(crate) mod red_class;
pub(crate) mod report_sections;
pub(crate) mod scope_line;
pub(crate) mod status_glyphs;
mod topic;
pub(crate) mod verification_result;

pub(in crate::judge) use furniture::excuses;
