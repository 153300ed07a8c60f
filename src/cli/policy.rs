//! `concise-git policy`.

use super::{Exit, Shared};
use crate::check::{Session, checkers, stale};
use crate::error::{Error, Result};
use crate::judge::{self, Decision};
use crate::output::{Format, Report, Voice, count, terminal};
use crate::policy::{Policy, names};

/// Validate the decisions table and list its stale exemptions
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Allow an outside checker to run in this clone, as its command and scripts now stand
    Trust {
        /// The NAME of a [checkers.NAME] block
        name: String,
    },
}

pub(super) fn run(args: Args, shared: &Shared) -> Result<Exit> {
    let session = shared.session()?;
    match args.command {
        Some(Command::Trust { name }) => trust(&session, &name),
        None => validate(&session, shared),
    }
}

fn validate(session: &Session, shared: &Shared) -> Result<Exit> {
    let policy = session.policy();
    let mut report = Report::default();
    report.note(match policy.path() {
        Some(_) => format!("{} is valid: {}.", policy.origin(), contents(policy)),
        None => {
            "There is no table, so the shipped defaults hold. `concise-git init` writes one.".into()
        }
    });
    match session.repo() {
        Some(repo) => {
            if let Some(since) = policy.since().filter(|_| !repo.is_shallow()) {
                repo.try_resolve(since).ok_or_else(|| {
                    let problem = format!(
                        "`since = \"{since}\"` in {} names no commit here",
                        policy.origin()
                    );
                    Error::new(problem, "Fetch that commit, or correct the table.")
                })?;
            }
            report.findings = stale::audit(session)?;
            for checker in policy.checkers() {
                if let Some(cause) = checkers::distrust(repo, checker)? {
                    let name = &checker.name;
                    report.note(format!("The checker {name} does not run here: {cause}. Read it, then run `concise-git policy trust {name}`."));
                }
            }
        }
        None if policy.exemptions().is_empty() => {}
        None => {
            report.note("The exemptions were not checked for staleness, which takes a repository.")
        }
    }
    let stale = report.findings.len();
    if shared.format == Format::Text {
        let findings = report.findings.iter().map(|finding| {
            format!(
                "{}:{}: {}: {}",
                finding.source, finding.line, finding.rule, finding.message
            )
        });
        let total = (stale > 0).then(|| format!("Found {}.", count(stale, "stale exemption")));
        for line in report.notes.iter().cloned().chain(findings).chain(total) {
            terminal::out(&terminal::printable(&line));
        }
    } else {
        shared.print(report, Voice::Check)?;
    }
    Ok(if stale > 0 {
        Exit::Denied
    } else {
        Exit::Passed
    })
}

fn contents(policy: &Policy) -> String {
    let settings = policy.settings();
    let built_in = judge::rules().iter().map(|rule| settings.of(rule).decision);
    let decisions: Vec<_> = built_in
        .chain(settings.custom.iter().map(|rule| rule.decision))
        .collect();
    let with = |wanted| {
        decisions
            .iter()
            .filter(|decision| **decision == wanted)
            .count()
    };
    format!(
        "{} on deny, {} on advise, {} off, {}",
        count(with(Decision::Deny), "rule"),
        with(Decision::Advise),
        with(Decision::Off),
        count(policy.exemptions().len(), "exemption"),
    )
}

fn trust(session: &Session, name: &str) -> Result<Exit> {
    let policy = session.policy();
    let Some(checker) = policy
        .checkers()
        .iter()
        .find(|checker| checker.name == name)
    else {
        let known: Vec<_> = policy
            .checkers()
            .iter()
            .map(|checker| checker.name.as_str())
            .collect();
        let next_step = match known.as_slice() {
            [] => format!("Add a [checkers.{name}] block with a command and a reason."),
            known => names::suggest_among(name, known),
        };
        return Err(Error::new(
            format!("there is no checker `{name}` in {}", policy.origin()),
            next_step,
        ));
    };
    let files = checkers::trust(session.require_repo()?, checker)?;
    let command = shell_words::join(&checker.command);
    terminal::out(&terminal::printable(&format!(
        "Trusted the checker {name} in this clone: {command}"
    )));
    let watched: String = files
        .iter()
        .map(|file| format!(" or {}", terminal::printable(file)))
        .collect();
    terminal::out(&format!(
        "It stops running when the command{watched} changes."
    ));
    Ok(Exit::Passed)
}
