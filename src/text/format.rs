//! Tells what kind of text a file holds.
