//! `concise-git install`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Install the git hooks
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`install` is not built yet",
        "Use another command.",
    ))
}
