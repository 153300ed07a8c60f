//! The rules of the group claims that need code.
