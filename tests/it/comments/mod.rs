//! Comments in each language.
