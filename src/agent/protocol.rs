//! What a host sends a hook, and what the hook may answer.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::{Explain, Result};

pub(super) const PRE_TOOL_USE: &str = "PreToolUse";
pub(super) const STOP: &str = "Stop";
pub(super) const SESSION_START: &str = "SessionStart";

pub(super) const WRONG_INPUT: &str =
    "`agent hook` reads one hook event as JSON. Check the entry with `concise-git status`.";

#[derive(Debug, Deserialize)]
pub(super) struct Event {
    pub hook_event_name: String,
    session_id: Option<String>,
    transcript_path: Option<String>,
    /// Subagents share their parent's session.
    agent_id: Option<String>,
    cwd: Option<PathBuf>,
    permission_mode: Option<String>,
    pub tool_name: Option<String>,
    #[serde(default)]
    pub tool_input: Value,
    /// The turn already went on because a hook refused its reply.
    pub stop_hook_active: Option<bool>,
    pub last_assistant_message: Option<String>,
}

impl Event {
    pub fn parse(json: &str) -> Result<Self> {
        serde_json::from_str(json).explain("cannot read the hook event", WRONG_INPUT)
    }

    pub fn conversation(&self) -> String {
        let session = self.session_id.as_ref().or(self.transcript_path.as_ref());
        let parts = [session, self.agent_id.as_ref()];
        parts.map(|part| part.map_or("", String::as_str)).join("\0")
    }

    pub fn directory(&self) -> Result<PathBuf> {
        let given = self.cwd.clone().filter(|cwd| !cwd.as_os_str().is_empty());
        std::path::absolute(given.unwrap_or_else(|| ".".into()))
            .explain("cannot find the working directory", WRONG_INPUT)
    }

    /// In this mode Claude Code turns every prompt into a refusal.
    pub fn never_prompts(&self) -> bool {
        self.permission_mode.as_deref() == Some("dontAsk")
    }
}

/// There is no way to allow: that would skip the user's own permission prompt.
#[derive(Debug, Default)]
pub(super) enum Ruling {
    #[default]
    Pass,
    Ask(String),
    Refuse(String),
}

#[derive(Debug, Default)]
pub(super) struct Answer {
    pub ruling: Ruling,
    pub to_agent: String,
    pub to_user: String,
}

impl Answer {
    pub fn notice(to_user: String) -> Self {
        Self {
            to_user,
            ..Self::default()
        }
    }

    /// The JSON for an event, or `None` when there is nothing to say.
    pub fn render(self, event: &str) -> Option<String> {
        let (mut top, mut specific) = (Map::new(), Map::new());
        match self.ruling {
            Ruling::Pass => {}
            Ruling::Refuse(reason) | Ruling::Ask(reason) if event == STOP => {
                top.insert("decision".into(), json!("block"));
                top.insert("reason".into(), json!(reason));
            }
            Ruling::Refuse(reason) => specific.extend(permission("deny", reason)),
            Ruling::Ask(reason) => specific.extend(permission("ask", reason)),
        }
        // At Stop, Codex rejects context and Claude Code takes it as a reason to go on.
        if !self.to_agent.is_empty() && event != STOP {
            specific.insert("additionalContext".into(), json!(self.to_agent));
        }
        if !specific.is_empty() {
            specific.shift_insert(0, "hookEventName".into(), json!(event));
            top.insert("hookSpecificOutput".into(), specific.into());
        }
        if !self.to_user.is_empty() {
            top.insert("systemMessage".into(), json!(self.to_user));
        }
        (!top.is_empty()).then(|| Value::from(top).to_string())
    }
}

fn permission(decision: &str, reason: String) -> [(String, Value); 2] {
    [
        ("permissionDecision".into(), json!(decision)),
        ("permissionDecisionReason".into(), json!(reason)),
    ]
}
