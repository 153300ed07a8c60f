//! Fixes and outbound text.
