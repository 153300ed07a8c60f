//! The rules of the group wording that need code.
