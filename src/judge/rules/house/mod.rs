//! The rules of the group house that need code.

pub(crate) mod ascii;
pub(crate) mod attribution;
mod byline;
pub(super) mod contract;
pub(crate) mod dash;
mod dash_fix;
pub(crate) mod doc_comment_length;
pub(super) mod emoji;
pub(crate) mod instruction_length;
pub(crate) mod subject_format;
pub(crate) mod terms;
