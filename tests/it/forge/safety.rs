//! What `fix`, `pending`, `agent`, `gh` and `compose` do with a full disk, a closed pipe and odd files.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::{fs, io};

use serde_json::json;

use super::stand_in::with_gh;
use crate::sandbox::{BINARY, FLAG_TABLE, Run, Sandbox};

const DASHES: &str = "[rules.dash]\ndecision = \"deny\"\nreason = \"Ours.\"\n";
const DASHED: &str = "It works \u{2014} mostly.\n";
const ESCAPE: &str = "\u{1b}[2J";
const SETTINGS: &str = ".claude/settings.json";

/// No file can grow past 512 bytes. The signal for that kills, unless the shell ignores it.
fn cramped(repo: &Sandbox, is_killed: bool, line: &str) -> Run {
    let trap = if is_killed { "" } else { "trap '' XFSZ;" };
    let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec concise-git {line}");
    repo.call("sh", &["-c", &script]).run()
}

fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A text as Windows editors and PowerShell save it.
fn saved_on_windows(text: &str) -> [Vec<u8>; 2] {
    let text = text.replace('\n', "\r\n");
    [format!("\u{feff}{text}").into_bytes(), utf16(&text)]
}

#[test]
fn a_full_disk_or_a_kill_leaves_the_old_file_whole() {
    let repo = Sandbox::with_table(DASHES);
    let long = "word ".repeat(300);
    repo.write("a.md", format!("{DASHED}{long}")).stage();
    repo.write(SETTINGS, json!({"note": "x".repeat(300)}).to_string());
    repo.run(&["pending", "add", &long]).ok();
    let list = repo.run(&["pending", "path"]).stdout;
    for (line, path) in [
        ("fix", "a.md"),
        ("fix --message a.md --kind pr", "a.md"),
        ("pending add More", list.trim()),
        ("pending close 1", list.trim()),
        ("agent install claude", SETTINGS),
    ] {
        let before = repo.read(path);
        cramped(&repo, false, line).exits(2).says("cannot write");
        assert_eq!(repo.read(path), before, "{line}");
        cramped(&repo, true, line).exits(-1);
        assert_eq!(repo.read(path), before, "{line}");
    }
    repo.run(&["pending", "add", "More"]).ok().says("#2");
}

#[test]
fn a_fix_that_stops_halfway_says_how_far_it_came() {
    let repo = Sandbox::with_table(DASHES);
    repo.write("a.md", DASHED)
        .write("b.md", DASHED.repeat(100))
        .stage();
    let run = cramped(&repo, false, "fix").exits(2);
    run.says("b.md")
        .says("1 file fixed before it")
        .omits("Nothing was changed");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let repo = Sandbox::with_table(DASHES);
    repo.write("a.md", DASHED)
        .write("r.json", r#"{"summary": "Fine."}"#)
        .stage();
    for line in [
        "fix --diff",
        "fix --message a.md --field body --diff",
        "compose r.json",
        "pending add Choose",
        "pending list",
        "agent install claude",
        "agent hook claude",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut call = repo.call(BINARY, &line.split(' ').collect::<Vec<_>>());
        let output = call.command.stdout(writer).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}: {output:?}"
        );
    }
}

#[test]
fn no_write_follows_a_link_out_of_the_repository() {
    let repo = Sandbox::with_table(DASHES);
    repo.write("d/a.md", "Plain.\n").commit("Add a page");
    repo.write("../outside/a.md", DASHED).write(SETTINGS, "{}");
    fs::remove_dir_all(repo.path("d")).unwrap();
    for (target, link) in [
        ("../outside", "d"),
        ("../outside/a.md", "m.md"),
        ("../outside/a.md", ".claude/settings.json.concise-git.bak"),
    ] {
        symlink(repo.path(target), repo.path(link)).unwrap();
    }
    repo.run(&["fix"]);
    repo.run(&["fix", "--message", "m.md"])
        .exits(2)
        .says("symbolic link");
    repo.run(&["agent", "install", "claude"]).ok();
    assert_eq!(repo.read("../outside/a.md"), DASHED);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let repo = with_gh(&format!("{DASHES}{FLAG_TABLE}"));
    let (name, text) = (
        format!("a{ESCAPE}.md"),
        format!("A FLAG {ESCAPE} \u{2014} mostly.\n"),
    );
    repo.write(&name, &text).stage();
    let input = json!({"file_path": format!("b{name}"), "content": text});
    let event = json!({"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": input});
    let hook = repo.call(BINARY, &["agent", "hook", "claude"]);
    let answer = hook.stdin(event.to_string()).run().json();
    let reason = answer["hookSpecificOutput"]["permissionDecisionReason"]
        .as_str()
        .unwrap();
    assert!(reason.contains("FLAG") && !reason.contains('\u{1b}'));
    for arguments in [
        &["gh", "pr", "create", "-t", &text, "-F", &name][..],
        &["fix"],
        &["fix", "--message", &name],
        &["pending", "add", &text],
    ] {
        repo.run(arguments).says("FLAG").omits("\u{1b}");
    }
}

#[test]
fn files_saved_on_windows_give_the_same_result() {
    let repo = with_gh(FLAG_TABLE);
    for bytes in saved_on_windows("Fine.\n\nA FLAG.\n") {
        repo.write("a body.md", bytes);
        let run = repo.run(&["gh", "pr", "comment", "-F", "a body.md"]);
        run.exits(1).says("a body.md:3:3");
    }
    for bytes in saved_on_windows("{\n\"comment\": {\"body\": \"A FLAG.\"}\n}\n") {
        let call = repo
            .write("event.json", bytes)
            .call(BINARY, &["check", "--ci"]);
        let call = call.env("GITHUB_EVENT_NAME", "issue_comment");
        call.env("GITHUB_EVENT_PATH", "event.json")
            .run()
            .exits(1)
            .says("comment:1:3");
    }
    for bytes in saved_on_windows("{\n  \"name\": \"caf\u{e9}\"\n}\n") {
        repo.write(SETTINGS, bytes)
            .run(&["agent", "install", "claude"])
            .ok();
        assert!(
            repo.read(SETTINGS)
                .starts_with("{\r\n  \"name\": \"caf\u{e9}\",")
        );
    }
    let list = repo.run(&["pending", "path"]).stdout;
    for bytes in saved_on_windows("- [ ] #4 Ask the caf\u{e9}\n  - parked until: May\n") {
        repo.write(list.trim(), bytes);
        repo.run(&["pending", "wake", "4"])
            .ok()
            .says("Woke #4 Ask the caf\u{e9}");
    }
}
