//! Finds two softeners on one statement.

pub(crate) use super::brief::report_hits as check;
