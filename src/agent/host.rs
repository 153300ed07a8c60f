//! The coding agents that we serve, and all that differs between them.

use std::path::{Path, PathBuf};
use std::{env, fmt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Host {
    /// Claude Code
    Claude,
    /// Codex
    Codex,
}

/// One host's column of the table.
pub(super) struct Traits {
    name: &'static str,
    directory: &'static str,
    /// Moves the user's directory.
    directory_variable: &'static str,
    /// The settings files that may hold hooks. `install` writes the first.
    pub files: &'static [&'static str],
    /// The matcher for the tools that write text.
    pub tools: &'static str,
    /// Whether a hook can hand a tool call to the user.
    pub can_ask: bool,
    /// The most bytes of one message that reach the agent whole.
    pub limit: usize,
    first_step: &'static str,
}

const CLAUDE: Traits = Traits {
    name: "claude",
    directory: ".claude",
    directory_variable: "CLAUDE_CONFIG_DIR",
    files: &["settings.json", "settings.local.json"],
    tools: "Write|Edit|MultiEdit|Bash|PowerShell",
    can_ask: true,
    limit: 9_500,
    first_step: "Start a new conversation, or review them with /hooks in a running one.",
};

const CODEX: Traits = Traits {
    name: "codex",
    directory: ".codex",
    directory_variable: "CODEX_HOME",
    files: &["hooks.json"],
    tools: "Bash|apply_patch|Edit|Write",
    can_ask: false,
    limit: 7_000,
    first_step: "Codex skips a new hook until you trust it: open /hooks there.",
};

impl Host {
    pub(super) const ALL: [Self; 2] = [Self::Claude, Self::Codex];

    pub(super) const fn traits(self) -> &'static Traits {
        match self {
            Self::Claude => &CLAUDE,
            Self::Codex => &CODEX,
        }
    }

    /// What the user must do before newly installed hooks run.
    pub const fn first_step(self) -> &'static str {
        self.traits().first_step
    }

    pub(super) fn project_directory(self, root: &Path) -> PathBuf {
        root.join(self.traits().directory)
    }

    pub(super) fn user_directory(self) -> Option<PathBuf> {
        let moved = env::var_os(self.traits().directory_variable).filter(|path| !path.is_empty());
        let default = || Some(env::home_dir()?.join(self.traits().directory));
        moved.map(PathBuf::from).or_else(default)
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.traits().name)
    }
}
