//! `concise-git status`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Show which hooks will run and which table is in force
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`status` is not built yet",
        "Use another command.",
    ))
}
