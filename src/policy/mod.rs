//! The decisions table.
