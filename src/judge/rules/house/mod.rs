//! The rules of the group house that need code.
