//! `condescension`: certainty in place of evidence.

pub(crate) use crate::judge::rules::wording::brief::report_hits as check;
