//! `concise-git draft`.

use std::path::Path;

use super::{Exit, Shared};
use crate::error::{Error, Explain, Result};
use crate::git::Repo;
use crate::hooks::draft;
use crate::output::{Voice, terminal};
use crate::store::drafts::Draft;

const SET_EDITOR: &str =
    "Set core.editor, or write the file that `concise-git draft --path` names.";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Print its path instead
    #[arg(long)]
    path: bool,
}

pub(super) fn run(args: Args, shared: &Shared) -> Result<Exit> {
    let repo = Repo::here()?;
    let branch = repo.current_branch().ok_or_else(|| {
        Error::new(
            "a draft belongs to a branch, and none is checked out",
            "Switch to one, or start one with `git switch -c NAME`.",
        )
    })?;
    let draft = Draft::of(&repo.state_dir(), &branch);
    draft.make_room()?;
    if args.path {
        terminal::out(&draft.path().display().to_string());
        return Ok(Exit::Passed);
    }
    edit(&repo, draft.path())?;
    let report = draft::judge(&shared.session()?, &branch, repo.head()?)?;
    shared.print(report, Voice::Check)
}

/// The editor setting is a shell command. As an alias it gets git's own shell, even on Windows.
fn edit(repo: &Repo, path: &Path) -> Result<()> {
    let editor = repo.git(["var", "GIT_EDITOR"]);
    let editor = editor.map_err(|_| Error::new("git knows no editor here", SET_EDITOR))?;
    let what = format!("the editor `{editor}` failed");
    let alias = format!("alias.concise-edit=!{editor}");
    let status = repo
        .command()
        .args(["-c", &alias, "concise-edit"])
        .arg(path)
        .status()
        .explain(&what, SET_EDITOR)?;
    if status.success() {
        Ok(())
    } else {
        Err(status).explain(&what, SET_EDITOR)
    }
}
