//! Compiles the rule catalogue into static tables.

fn main() {}
