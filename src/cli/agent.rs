//! `concise-git agent`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Install or serve hooks for coding agents
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`agent` is not built yet",
        "Use another command.",
    ))
}
