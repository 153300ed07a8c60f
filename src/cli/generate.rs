//! `concise-git generate`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Print shell completions, the man page or the table's JSON Schema
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`generate` is not built yet",
        "Use another command.",
    ))
}
