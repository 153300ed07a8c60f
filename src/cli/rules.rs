//! `concise-git rules`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// List the rules, or explain one
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`rules` is not built yet",
        "Use another command.",
    ))
}
