//! `concise-git measure`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Count how often each rule would have fired on this history
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new(
        "`measure` is not built yet",
        "Use another command.",
    ))
}
