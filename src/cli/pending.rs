//! `concise-git pending`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Keep the list of things that only a person can do
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`pending` is not built yet",
        "Use another command.",
    ))
}
