//! `concise-git gh`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Judge every text in a gh command line, then run it
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new("`gh` is not built yet", "Use another command."))
}
