//! The rules of the group length that need code.
