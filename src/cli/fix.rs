//! `concise-git fix`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Apply the safe fixes, then judge again
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new("`fix` is not built yet", "Use another command."))
}
