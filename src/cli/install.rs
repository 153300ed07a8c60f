//! `concise-git install`.

use super::{Exit, Shared, status};
use crate::error::Result;
use crate::git::Repo;
use crate::hooks::Hook;
use crate::hooks::install::{self, Effect};

/// Guard every commit and push in this clone
///
/// Writes the commit-msg and pre-push hooks. A hook that is already there keeps running, first.
/// Where another manager owns the hooks, it prints the lines to add and exits 1.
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
