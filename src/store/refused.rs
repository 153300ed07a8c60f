//! Refused texts, kept for their authors.
