//! `concise-git policy`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Validate the table and list its stale exemptions
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`policy` is not built yet",
        "Use another command.",
    ))
}
