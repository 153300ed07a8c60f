//! `concise-git install`.

use super::{Exit, Shared, status};
use crate::error::Result;
use crate::git::Repo;
use crate::hooks::Hook;
use crate::hooks::install::{self, Effect};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Also install this hook
    #[arg(long, value_enum, value_name = "NAME", value_delimiter = ',')]
    hook: Vec<Hook>,
    /// Say what would be done, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub(super) fn run(args: Args, shared: &Shared) -> Result<Exit> {
    let effect = if args.dry_run {
        Effect::DryRun
    } else {
        Effect::Write
    };
    let is_json = shared.format.is_json("install")?;
    let repo = Repo::here()?;
    status::print(&install::install(&repo, &args.hook, effect)?, is_json)
}
