//! The flags and exit codes that every command shares.

use std::io::Write;
use std::process::ExitCode;

use crate::error::Error;

#[derive(Debug, clap::Args)]
pub(super) struct Shared {}

impl Shared {
    pub fn fail(&self, error: &Error) -> Exit {
        let _ = writeln!(std::io::stderr(), "concise-git: {error}");
        Exit::Failed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Passed,
    Denied,
    Failed,
    /// The status of a command that ran on the user's behalf.
    Child(u8),
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Passed => 0,
            Exit::Denied => 1,
            Exit::Failed => 2,
            Exit::Child(code) => code,
        })
    }
}
