//! `concise-git draft`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Edit this branch's prepared pull request message
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`draft` is not built yet",
        "Use another command.",
    ))
}
