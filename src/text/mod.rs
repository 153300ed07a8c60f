//! Bytes to passages with source offsets.

pub(crate) mod comments;
mod format;
mod span;

pub(crate) use span::{LineIndex, LineSet, Span};
