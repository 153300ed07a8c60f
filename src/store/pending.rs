//! The list of things that only a person can do.
