//! `concise-git compose`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Build a review comment from JSON fields
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`compose` is not built yet",
        "Use another command.",
    ))
}
