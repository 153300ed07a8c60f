//! Rules that hold words against the change.
