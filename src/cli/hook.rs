//! `concise-git hook`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Serve one git hook
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`hook` is not built yet",
        "Use another command.",
    ))
}
