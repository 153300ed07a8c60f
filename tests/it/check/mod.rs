//! The forms of `check`, and whose text it is.
