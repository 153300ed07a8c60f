//! Finds the comments in source code.
