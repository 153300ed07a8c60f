//! `concise-git check`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Judge the staged diff, a range, whole files or a prepared text
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`check` is not built yet",
        "Use another command.",
    ))
}
