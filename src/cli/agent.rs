//! `concise-git agent`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::{Exit, Shared};
use crate::agent::{self, Host, Outcome, Scope, SettingsFile};
use crate::error::{Error, Explain, Result};
use crate::git::Repo;
use crate::output::terminal;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Add the hooks to the agent's settings, and keep all that is there
    Install(Place),
    /// Take the hooks out of the agent's settings
    Uninstall(Place),
    /// Answer one hook event, read from standard input
    Hook { host: Host },
}

#[derive(Debug, clap::Args)]
struct Place {
    host: Host,
    /// Change the user's settings, which hold in every project
    #[arg(long)]
    user: bool,
}

pub(super) fn run(args: Args, shared: &Shared) -> Result<Exit> {
    match args.action {
        Action::Install(place) => place.with_scope(install)?,
        Action::Uninstall(place) => place.with_scope(uninstall)?,
        Action::Hook { host } => hook(host, shared),
    }
    Ok(Exit::Passed)
}

/// Whether a command line that did not parse was meant as `agent hook`.
pub(super) fn is_hook_call() -> bool {
    let mut words = std::env::args_os().skip_while(|word| word != "agent");
    !io::stdin().is_terminal() && words.any(|word| word == "hook")
}

/// Tells the user that the hook failed. The caller then exits 0, since 2 would block the agent.
pub(super) fn warn(problem: &str) {
    if !agent::is_switched_off() {
        terminal::out(&agent::warning(problem));
    }
}

fn hook(host: Host, shared: &Shared) {
    std::panic::set_hook(Box::new(|panic| {
        warn(&format!("{panic}\nReport this as a bug."));
        std::process::exit(0);
    }));
    if io::stdin().is_terminal() {
        return warn(
            "`agent hook` reads a hook event from a pipe. Run `concise-git agent install`.",
        );
    }
    match agent::answer(host, io::stdin().lock(), &shared.table()) {
        Ok(Some(json)) => terminal::out(&json),
        Ok(None) => {}
        Err(error) => warn(&error.to_string()),
    }
}

impl Place {
    fn with_scope(&self, action: fn(Host, Scope<'_>) -> Result<()>) -> Result<()> {
        if self.user {
            action(self.host, Scope::User)
        } else {
            action(self.host, Scope::Project(&project_root()?))
        }
    }
}

fn project_root() -> Result<PathBuf> {
    match Repo::discover(".")? {
        Some(repo) => Ok(repo.root()?.to_owned()),
        None => std::env::current_dir().explain(
            "cannot find the current directory",
            "Change to the project's directory.",
        ),
    }
}

fn install(host: Host, scope: Scope<'_>) -> Result<()> {
    let file = SettingsFile::main(host, scope)?;
    let outcome = file.install()?;
    match &outcome {
        Outcome::Unchanged => say(&format!("The {host} hooks are already in"), &file, &outcome),
        Outcome::Changed { .. } => {
            say(&format!("Added the {host} hooks to"), &file, &outcome);
            terminal::out(host.first_step());
        }
    }
    if let Some(Error { problem, next_step }) = file.installation().and_then(|it| it.problem) {
        terminal::err(&format!("concise-git: {problem}\n{next_step}"));
    }
    Ok(())
}

fn uninstall(host: Host, scope: Scope<'_>) -> Result<()> {
    let mut found = false;
    for file in SettingsFile::all(host, scope) {
        if let outcome @ Outcome::Changed { .. } = file.uninstall()? {
            say(&format!("Removed the {host} hooks from"), &file, &outcome);
            found = true;
        }
    }
    if !found {
        let file = SettingsFile::main(host, scope)?;
        say(
            &format!("There are no {host} hooks of ours in"),
            &file,
            &Outcome::Unchanged,
        );
    }
    Ok(())
}

fn say(what: &str, file: &SettingsFile<'_>, outcome: &Outcome) {
    terminal::out(&format!("{what} {}", file.path.display()));
    if let Outcome::Changed {
        backup: Some(backup),
    } = outcome
    {
        terminal::out(&format!("Backup: {}", backup.display()));
    }
}
