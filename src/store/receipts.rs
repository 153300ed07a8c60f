//! Records of commands that were run.
