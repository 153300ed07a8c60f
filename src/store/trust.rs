//! The outside checkers that may run in this clone.
