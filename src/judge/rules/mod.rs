//! A file per rule that data alone cannot express. The catalogue finds each by its group and name.

pub(super) mod change;
pub(super) mod claims;
pub(super) mod house;
pub(super) mod length;
pub(super) mod reply;
pub(super) mod report;
pub(super) mod shape;
pub(super) mod tone;
pub(super) mod wording;
