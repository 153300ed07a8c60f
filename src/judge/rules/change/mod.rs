//! The rules of the group change that need code.
