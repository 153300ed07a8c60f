//! The texts in a `gh` command line, and the wrapper that judges them before gh runs.

mod api;
mod flags;
mod graphql;
mod reading;
mod table;

pub(crate) use reading::{Branches, Input, Origin, Part, Reading, Text, texts};
