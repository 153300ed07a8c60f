//! A file per command: arguments in, exit code out.

mod agent;
mod check;
mod compose;
mod draft;
mod fix;
mod generate;
mod gh;
mod hook;
mod init;
mod install;
mod measure;
mod pending;
mod policy;
mod rules;
mod run;
mod shared;
mod status;
mod uninstall;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Result;
use crate::output::terminal;
use shared::{Exit, Shared};

/// Keeps the writing in a change short, plain and honest
#[derive(Debug, Parser)]
#[command(name = "concise-git", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Debug, Subcommand)]
enum Command {
    Check(check::Args),
    Install(install::Args),
    Uninstall(uninstall::Args),
    Status(status::Args),
    Init(init::Args),
    Fix(fix::Args),
    Rules(rules::Args),
    Policy(policy::Args),
    Measure(measure::Args),
    Draft(draft::Args),
    Gh(gh::Args),
    Compose(compose::Args),
    Run(run::Args),
    Agent(agent::Args),
    Pending(pending::Args),
    Hook(hook::Args),
    Generate(generate::Args),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && agent::is_hook_call() => {
            agent::warn(&error.to_string());
            return Exit::Passed.into();
        }
        Err(error) => error.exit(),
    };
    let exit =
        dispatch(cli.command, &cli.shared).and_then(|exit| terminal::all_written().map(|()| exit));
    exit.unwrap_or_else(|error| Exit::failed(&error)).into()
}

fn dispatch(command: Command, shared: &Shared) -> Result<Exit> {
    match command {
        Command::Check(args) => check::run(args, shared),
        Command::Install(args) => install::run(args, shared),
        Command::Uninstall(args) => uninstall::run(args, shared),
        Command::Status(args) => status::run(args, shared),
        Command::Init(args) => init::run(args, shared),
        Command::Fix(args) => fix::run(args, shared),
        Command::Rules(args) => rules::run(args, shared),
        Command::Policy(args) => policy::run(args, shared),
        Command::Measure(args) => measure::run(args, shared),
        Command::Draft(args) => draft::run(args, shared),
        Command::Gh(args) => gh::run(args, shared),
        Command::Compose(args) => compose::run(args, shared),
        Command::Run(args) => run::run(args, shared),
        Command::Agent(args) => agent::run(args, shared),
        Command::Pending(args) => pending::run(args, shared),
        Command::Hook(args) => hook::run(args, shared),
        Command::Generate(args) => generate::run(args, shared),
    }
}
