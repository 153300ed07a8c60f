//! The rules of the group report that need code.
