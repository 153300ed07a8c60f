//! The rules of the group tone that need code.
