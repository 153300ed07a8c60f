//! The confirm flow.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::json;

use super::Host;

const KEPT: &str = "kept";
const GAVE_WAY: &str = "let through";

#[test]
fn the_identical_write_passes_with_a_flag() {
    for host in [Host::claude(""), Host::codex("")] {
        host.write("a.md", "FLAG one\n").refuses("identical");
        host.write("a.md", "FLAG one\n")
            .flags(KEPT)
            .flags("a.md:1:1")
            .flags("concise-ignore: flag")
            .flags("[[exemptions]]");
        host.write("a.md", "FLAG two\n").refuses("FLAG");
        host.repo
            .write("a.md", "FLAG one\n")
            .stage()
            .check(&[])
            .exits(1);
    }
}

#[test]
fn a_target_gives_way_after_max_retries() {
    for mode in ["confirm", "ask", "deny"] {
        let host = Host::codex(&format!("[agent]\nmode = \"{mode}\"\n"));
        host.write("a.md", "FLAG one\n").refuses("FLAG");
        host.write("a.md", "FLAG two\n").refuses("FLAG");
        host.write("b.md", "FLAG three\n").refuses("FLAG");
        host.write("a.md", "FLAG three\n").flags(GAVE_WAY);
        host.write("a.md", "FLAG three\n").flags("FLAG");
        host.write("a.md", "FLAG four\n").refuses("FLAG");
    }
    let host = Host::claude("[agent]\nmax-retries = 0\n");
    host.write("a.md", "FLAG\n").flags(GAVE_WAY);
}

#[test]
fn deny_refuses_the_identical_write_and_a_clean_pass_resets_the_count() {
    let host = Host::claude("[agent]\nmode = \"deny\"\n");
    for _ in 0..2 {
        host.write("a.md", "Clean.\n").is_silent();
        host.write("a.md", "FLAG\n").refuses("FLAG");
        let again = host.write("a.md", "FLAG\n");
        assert!(!again.refuses("FLAG").reason().contains("identical"));
    }
    host.write("a.md", "FLAG\n").flags(GAVE_WAY);
}

#[test]
fn ask_is_confirm_where_nobody_can_be_asked() {
    let table = "[agent]\nmode = \"ask\"\n";
    let claude = Host::claude(table);
    claude.write("a.md", "FLAG\n").decides("ask", "a.md:1:1");
    claude.write("a.md", "FLAG\n").decides("ask", "a.md:1:1");
    claude.stop("FLAG", false).decides("block", "FLAG");
    let input = json!({"command": "git commit -m FLAG"});
    let unattended =
        json!({"tool_name": "Bash", "tool_input": input, "permission_mode": "dontAsk"});
    claude.send("PreToolUse", unattended).refuses("identical");
    let codex = Host::codex(table);
    codex
        .patch("*** Add File: a.md\n+FLAG")
        .refuses("identical");
    codex.patch("*** Add File: a.md\n+FLAG").flags(KEPT);
}

#[test]
fn the_strictest_mode_that_fired_wins_in_one_message() {
    let rule = |mode: &str| {
        format!(
            "[custom.{mode}]\ndecision = \"deny\"\nreason = \"R.\"\nphrases = [\"{mode}ing\"]\nmode = \"{mode}\"\n"
        )
    };
    let host = Host::claude(&(rule("ask") + &rule("deny")));
    host.write("a.md", "FLAG asking\n")
        .decides("ask", "FLAG")
        .decides("ask", "asking");
    for _ in 0..2 {
        host.write("b.md", "FLAG asking denying\n")
            .refuses("FLAG")
            .refuses("denying");
    }
}

#[test]
fn a_budget_always_acts_as_deny() {
    let host = Host::claude(
        "[rules.comment-length]\ndecision = \"deny\"\nreason = \"R.\"\n[agent]\nmode = \"ask\"\n",
    );
    let long =
        "// The lock is held\n// while the cache fills,\n// or readers would race.\nfn a() {}\n";
    host.write("a.rs", long).refuses("comment-length");
    host.write("a.rs", long).refuses("comment-length");
    host.write("a.rs", long).flags(GAVE_WAY);
}

#[test]
fn a_kept_file_stays_kept_while_another_is_refused() {
    let host = Host::codex("");
    let patch = |b: &str| {
        host.patch(&format!(
            "*** Add File: a.md\n+FLAG\n*** Add File: b.md\n+{b}"
        ))
    };
    patch("FLAG one").refuses("a.md");
    patch("FLAG two").refuses("b.md");
    patch("Clean.").flags(KEPT);
}

#[test]
fn state_is_per_conversation_holds_no_text_and_expires() {
    let mut host = Host::claude("");
    host.write("secret.md", "FLAG secret\n").refuses("FLAG");
    host.session = "../two";
    host.write("secret.md", "FLAG secret\n").refuses("FLAG");
    let state = host.repo.home().join(".local/state/concise-git/retries");
    let records = || {
        fs::read_dir(&state)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    assert_eq!(records().count(), 2);
    for path in records() {
        let stored = format!(
            "{:?}{}",
            path.file_name(),
            fs::read_to_string(&path).unwrap()
        );
        assert!(
            !stored.contains("secret") && !stored.contains("FLAG"),
            "{stored}"
        );
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(25 * 3600))
            .unwrap();
    }
    host.write("secret.md", "FLAG secret\n").refuses("FLAG");
    assert_eq!(records().count(), 1);
}
