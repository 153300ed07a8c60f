//! Finds exemptions that no longer do anything.
