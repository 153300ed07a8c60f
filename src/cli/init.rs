//! `concise-git init`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Write a starter decisions table
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`init` is not built yet",
        "Use another command.",
    ))
}
