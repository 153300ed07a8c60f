//! The library module `outbound`, and the commands that offer it to scripts.

mod clip;
mod commands;
mod fields;
mod properties;
