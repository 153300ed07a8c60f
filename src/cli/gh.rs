//! `concise-git gh`.

use std::ffi::OsString;

use super::fix::print_aside;
use super::{Exit, Shared};
use crate::error::Result;
use crate::forge::gh::{Call, Editing, Verdict};
use crate::output::{Voice, terminal};

/// Judge every text in a gh command line, then run it
#[derive(Debug, clap::Args)]
#[command(disable_help_flag = true)]
pub(super) struct Args {
    /// Everything here belongs to gh
    #[arg(
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "ARGS"
    )]
    arguments: Vec<OsString>,
}

pub(super) fn run(args: Args, shared: &Shared) -> Result<Exit> {
    if let Some(editing) = Editing::requested(&args.arguments) {
        return announce(editing.judge(&shared.table())?, shared);
    }
    let mut call = Call::new(args.arguments);
    let verdict = call.judge(&shared.table())?;
    match announce(verdict.unwrap_or_default(), shared)? {
        Exit::Passed => call.send().map(Exit::Child),
        refused => Ok(refused),
    }
}

fn announce(verdict: Verdict, shared: &Shared) -> Result<Exit> {
    terminal::err(&verdict.preface);
    if shared.exit(&verdict.report) == Exit::Passed {
        return print_aside(shared, verdict.report);
    }
    let kept = verdict.refuse();
    let exit = shared.print(verdict.report, Voice::Hook);
    terminal::err(&kept);
    exit
}
