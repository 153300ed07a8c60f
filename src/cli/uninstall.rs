//! `concise-git uninstall`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Remove the git hooks and put back the earlier ones
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`uninstall` is not built yet",
        "Use another command.",
    ))
}
