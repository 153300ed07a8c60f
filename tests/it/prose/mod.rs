//! Markup, messages and encodings.
