//! The rules of the group wording that need code.

pub(crate) mod hidden_characters;
