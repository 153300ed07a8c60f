//! The rules of the group shape that need code.
