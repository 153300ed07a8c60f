//! The decisions table and the output formats.
