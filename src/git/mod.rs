//! Reads repositories. The only user of gix.
