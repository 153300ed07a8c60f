//! A host's settings file: install, uninstall and what `status` says of it.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

use super::entries::{self, Settings};
use super::{Host, SWITCH, disk, is_switched_off};
use crate::error::{Error, Explain, Result};
use crate::store::atomic;
use crate::text;

const PROGRAM: &str = "concise-git";
const MEND: &str = "Mend the file, then run the command again. Nothing was changed.";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    /// The root of a project.
    Project(&'a Path),
    User,
}

#[derive(Debug)]
pub(crate) enum Outcome {
    Unchanged,
    Changed { backup: Option<PathBuf> },
}

#[derive(Debug)]
pub(crate) struct SettingsFile<'a> {
    host: Host,
    scope: Scope<'a>,
    pub path: PathBuf,
}

impl<'a> SettingsFile<'a> {
    /// The file that `install` writes.
    pub fn main(host: Host, scope: Scope<'a>) -> Result<Self> {
        Self::all(host, scope).next().ok_or_else(|| {
            Error::new(
                "there is no home directory to find the user's settings in",
                "Set HOME.",
            )
        })
    }

    /// Each file of the scope that may hold hooks.
    pub fn all(host: Host, scope: Scope<'a>) -> impl Iterator<Item = Self> {
        let directory = match scope {
            Scope::Project(root) => Some(host.project_directory(root)),
            Scope::User => host.user_directory(),
        };
        host.traits().files.iter().filter_map(move |name| {
            let path = directory.as_ref()?.join(name);
            Some(Self { host, scope, path })
        })
    }

    pub fn install(&self) -> Result<Outcome> {
        let command = format!("{} agent hook {}", self.program(), self.host);
        self.change(|settings| entries::add(settings, self.host, &command))
    }

    pub fn uninstall(&self) -> Result<Outcome> {
        self.change(|settings| {
            entries::remove(settings, self.host);
            Ok(())
        })
    }

    /// What `status` says of the file. `None` when it holds nothing of ours.
    pub fn installation(&self) -> Option<Installation> {
        let problem = match self.read() {
            Ok((_, settings)) => self.problem(&settings, entries::command(&settings, self.host)?),
            Err(error) => Some(error),
        };
        Some(Installation {
            host: self.host,
            path: self.path.clone(),
            problem,
        })
    }

    fn problem(&self, settings: &Settings, command: &str) -> Option<Error> {
        let flag = if matches!(self.scope, Scope::User) {
            " --user"
        } else {
            ""
        };
        let install = format!("concise-git agent install {}{flag}", self.host);
        let missing = entries::missing(settings, self.host);
        let words = shell_words::split(command).unwrap_or_default();
        let program = words.first().filter(|program| program.contains(PROGRAM));
        let (problem, next_step) = if !missing.is_empty() {
            let problem = format!("there is no entry for {}", missing.join(" or "));
            (problem, format!("Run `{install}`."))
        } else if settings.get("disableAllHooks") == Some(&true.into()) {
            let problem = "`disableAllHooks` is set, so no hook runs";
            (problem.into(), "Remove that key from the file.".into())
        } else if program.is_some_and(|program| program == PROGRAM) && !is_on_path() {
            let problem = "concise-git is not on PATH, so the hook cannot start";
            (problem.into(), "Add its directory to PATH.".into())
        } else if let Some(gone) = program.filter(|program| is_gone(Path::new(program))) {
            let uninstall = install.replace(" install ", " uninstall ");
            let next_step = format!("Run `{uninstall}`, then `{install}`.");
            (format!("{gone} does not exist"), next_step)
        } else if is_switched_off() {
            let problem = format!("{SWITCH} turns the hook off in this environment");
            (problem, format!("Unset {SWITCH}."))
        } else {
            return None;
        };
        Some(Error::new(problem, next_step))
    }

    /// A project's file is shared, so it never holds a path of this machine.
    fn program(&self) -> String {
        let needs_path = matches!(self.scope, Scope::User) && !is_on_path();
        match env::current_exe().ok().filter(|_| needs_path) {
            Some(path) => shell_words::quote(&path.to_string_lossy()).into_owned(),
            None => PROGRAM.to_owned(),
        }
    }

    fn read(&self) -> Result<(Option<Vec<u8>>, Settings)> {
        let name = self.path.display();
        let bytes = disk::read(&self.path).explain(format_args!("cannot read {name}"), MEND)?;
        let text = text::decode(bytes.as_deref().unwrap_or_default());
        let json = if text.trim().is_empty() { "{}" } else { &text };
        let settings = serde_json::from_str(json);
        let settings =
            settings.explain(format_args!("{name} does not parse as a JSON object"), MEND)?;
        Ok((bytes, settings))
    }

    fn change(&self, edit: impl FnOnce(&mut Settings) -> Result<(), String>) -> Result<Outcome> {
        let (old, before) = self.read()?;
        let mut after = before.clone();
        edit(&mut after).explain(self.path.display(), MEND)?;
        if after == before {
            return Ok(Outcome::Unchanged);
        }
        if let Scope::Project(root) = self.scope {
            atomic::ensure_inside(root, &self.path)?;
        }
        let backup = self.path.with_extension("json.concise-git.bak");
        if after.is_empty() && !backup.exists() && !self.path.is_symlink() {
            let failure = format_args!("cannot remove {}", self.path.display());
            fs::remove_file(&self.path).explain(failure, "Check the permissions there.")?;
            return Ok(Outcome::Changed { backup: None });
        }
        let is_ours_already = entries::command(&before, self.host).is_some();
        if let Some(old) = old
            .as_ref()
            .filter(|_| !(is_ours_already && backup.exists()))
        {
            self.back_up(old, &backup)?;
        }
        // A link into a dotfiles checkout stays a link.
        let real = self.path.canonicalize();
        let new = render(&after, old.as_deref().unwrap_or_default())?;
        atomic::write(real.as_ref().unwrap_or(&self.path), new.as_bytes())?;
        Ok(Outcome::Changed {
            backup: old.map(|_| backup),
        })
    }

    /// Settings may hold tokens, so the copy gets the file's permissions before its bytes.
    fn back_up(&self, bytes: &[u8], backup: &Path) -> Result<()> {
        if backup.is_symlink() || !backup.exists() {
            atomic::write(backup, b"")?;
        }
        fs::metadata(&self.path)
            .and_then(|file| fs::set_permissions(backup, file.permissions()))
            .explain(format_args!("cannot write {}", backup.display()), MEND)?;
        atomic::write(backup, bytes)
    }
}

/// The settings with the indentation and line ends of the `old` file.
fn render(settings: &Settings, old: &[u8]) -> Result<String> {
    let text = text::decode(old);
    let mut indents = text.lines().filter_map(|line| line.split_once('"'));
    let indent = indents.find(|(indent, _)| !indent.is_empty() && indent.trim().is_empty());
    let formatter = PrettyFormatter::with_indent(indent.map_or("  ", |found| found.0).as_bytes());
    let mut json = Vec::new();
    settings
        .serialize(&mut Serializer::with_formatter(&mut json, formatter))
        .explain("cannot encode the settings", "Report this as a bug.")?;
    let json = format!("{}\n", String::from_utf8_lossy(&json));
    let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    Ok(json.replace('\n', line_end))
}

fn is_on_path() -> bool {
    let name = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|directory| directory.join(&name).is_file())
}

fn is_gone(program: &Path) -> bool {
    program.is_absolute() && !program.exists()
}

/// A settings file that holds our hooks, or that cannot be read.
#[derive(Debug)]
pub(crate) struct Installation {
    pub host: Host,
    pub path: PathBuf,
    /// Why the hooks will not all run.
    pub problem: Option<Error>,
}

impl fmt::Display for Installation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} hooks in {}", self.host, self.path.display())
    }
}

/// The project's installations, then the user's.
pub(crate) fn installations(root: Option<&Path>) -> Vec<Installation> {
    let scopes = root.map(Scope::Project).into_iter().chain([Scope::User]);
    let files = scopes.flat_map(|scope| Host::ALL.map(|host| SettingsFile::all(host, scope)));
    files
        .flatten()
        .filter_map(|file| file.installation())
        .collect()
}
