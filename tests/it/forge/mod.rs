//! `gh` and CI.
