//! `concise-git run`.

use super::{Exit, Shared};
use crate::error::{Error, Result};

/// Run a command and record a receipt that a message can cite
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _shared: &Shared) -> Result<Exit> {
    Err(Error::new("`run` is not built yet", "Use another command."))
}
