//! The hook never blocks by accident.

use serde_json::json;

use super::{Answer, Host};
use crate::sandbox::{BINARY, Sandbox};

fn flagged_write(host: &Host) -> crate::sandbox::Call {
    let input = json!({"file_path": "a.md", "content": "FLAG\n"});
    host.call(
        "PreToolUse",
        json!({"tool_name": "Write", "tool_input": input}),
    )
}

#[test]
fn malformed_input_warns() {
    let repo = Sandbox::new();
    for input in [
        &b""[..],
        b"{",
        b"[]",
        b"\xff\x00",
        br#"{"cwd": "."}"#,
        br#"{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": 1}}"#,
        br#"{"hook_event_name": "PreToolUse", "tool_name": "Bash"}"#,
    ] {
        Answer::of(repo.call(BINARY, &["agent", "hook", "claude"]).stdin(input)).flags("not judged");
    }
}

#[test]
fn a_usage_error_warns() {
    let repo = Sandbox::new();
    for arguments in [
        &["agent", "hook"][..],
        &["agent", "hook", "other"],
        &["agent", "hook", "codex", "--newer-flag"],
        &["--color", "never", "agent", "hook", "claude", "extra"],
    ] {
        let run = repo.run(arguments).ok();
        Answer(run.json()).flags("concise-git");
    }
    repo.run(&["agent", "install", "other"]).exits(2);
}

#[test]
fn a_broken_table_warns_at_every_event() {
    let host = Host::claude("[agent]\nmood = 1\n");
    host.write("a.md", "FLAG\n").flags(".concise.toml:6");
    host.stop("FLAG", false).flags("mood");
    host.send("SessionStart", json!({"source": "startup"}))
        .flags("mood");
}

#[test]
fn a_refusal_that_cannot_be_recorded_is_advice() {
    let host = Host::claude("");
    let not_a_directory = host.repo.path(".concise.toml");
    let call = flagged_write(&host).env("XDG_STATE_HOME", &not_a_directory);
    Answer::of(call).flags("cannot write").advises("FLAG");
    let call = host.call("Stop", json!({"last_assistant_message": "FLAG"}));
    Answer::of(call.env("XDG_STATE_HOME", &not_a_directory)).flags("cannot");
    let call = host.call("SessionStart", json!({}));
    Answer::of(call.env("XDG_STATE_HOME", &not_a_directory))
        .flags("cannot")
        .advises("flag");
}

#[test]
fn the_switch_turns_it_off() {
    let host = Host::claude("");
    Answer::of(flagged_write(&host).env("CONCISE_GIT_AGENT", "off")).is_silent();
    Answer::of(
        flagged_write(&host)
            .stdin("{")
            .env("CONCISE_GIT_AGENT", "OFF"),
    )
    .is_silent();
    Answer::of(flagged_write(&host).env("CONCISE_GIT_AGENT", "on")).refuses("FLAG");
}

#[test]
fn an_unknown_event_is_a_pass() {
    Host::claude("")
        .send("PostToolUse", json!({"tool_name": "Write"}))
        .is_silent();
}
