//! Real `git commit` through the installed hooks.

use super::{commit, guarded, stored_message};
use crate::sandbox::{FLAG_TABLE, Run, Sandbox};

/// Runs git with an editor that types `typed` above what git prepared.
fn through_editor(repo: &Sandbox, arguments: &[&str], typed: &str) -> Run {
    let editor =
        r#"f() { { printf '%s\n' "$TYPED"; cat "$1"; } > "$1.new"; mv "$1.new" "$1"; }; f"#;
    let call = repo.call("git", arguments).env("GIT_EDITOR", editor);
    call.env("TYPED", typed).run()
}

#[test]
fn a_clean_commit_passes_in_silence() {
    let repo = guarded();
    repo.write("a.md", "Plain words.\n").stage();
    assert_eq!(commit(&repo, "Add the guide").ok().output(), "");
}

#[test]
fn the_first_commit_is_judged() {
    let repo = Sandbox::new();
    repo.run(&["install"]).ok();
    repo.write(".concise.toml", FLAG_TABLE)
        .write("a.md", "A FLAG.\n")
        .stage();
    commit(&repo, "Add the guide").exits(1).says("a.md:1:3");
}

#[test]
fn one_run_judges_the_message_and_the_diff() {
    let repo = guarded();
    repo.write("a.rs", "// FLAG\nfn a() {}\n").stage();
    commit(&repo, "Add FLAG")
        .exits(1)
        .says("a.rs:1:4")
        .says("COMMIT_EDITMSG:1:5");
    assert_eq!(stored_message(&repo), "Add the table");
}

#[test]
fn only_what_is_committed_is_judged() {
    let repo = guarded();
    repo.write("a.md", "One.\n")
        .write("b.md", "Two.\n")
        .commit("Add both");
    repo.write("a.md", "One FLAG.\n")
        .write("b.md", "Two more.\n");
    repo.git(&["commit", "-am", "Extend both"])
        .exits(1)
        .says("a.md:1:5");
    repo.git(&["commit", "-m", "Extend one", "a.md"])
        .exits(1)
        .says("a.md:1:5");
    commit(&repo, "Mark the release").ok();
    repo.stage()
        .git(&["commit", "-m", "Extend two", "b.md"])
        .ok();
}

#[test]
fn an_amend_is_judged_on_its_message_and_increment() {
    let repo = guarded();
    repo.write("a.md", "Old FLAG.\n").commit("Add the guide");
    repo.git(&["commit", "--amend", "-m", "Add FLAG"]).exits(1);
    repo.git(&["commit", "--amend", "-m", "Add the manual"])
        .ok();
    repo.write("b.md", "New FLAG.\n").stage();
    repo.git(&["commit", "--amend", "--no-edit"])
        .exits(1)
        .says("b.md")
        .omits("a.md");
}

#[test]
fn the_verbose_diff_is_not_the_message() {
    let repo = guarded();
    repo.write("a.rs", "const FLAG: u8 = 1;\n").stage();
    let quoting = "Add parser\n\ndiff --git starts a patch.\n\nIt has a FLAG.";
    through_editor(&repo, &["commit", "-v"], quoting)
        .exits(1)
        .says(":5:10");
    through_editor(&repo, &["commit", "-v"], "Add parser").ok();
    assert_eq!(stored_message(&repo), "Add parser");
}

#[test]
fn a_hash_line_counts_only_when_git_will_store_it() {
    let repo = guarded();
    commit(&repo, "#7 FLAG the cache").exits(1);
    through_editor(&repo, &["commit", "--allow-empty"], "Add parser\n\n#7 FLAG").ok();
    let strip = ["-c", "commit.cleanup=strip", "commit", "--allow-empty"];
    repo.git(&[&strip[..], &["-m", "Add lexer\n\n#7 FLAG"]].concat())
        .ok();
    let scissors = ["-c", "commit.cleanup=scissors", "commit", "--allow-empty"];
    through_editor(&repo, &scissors, "Add tests\n\n#7 FLAG").exits(1);
}

#[test]
fn any_setting_on_gits_command_line_is_taken() {
    let repo = guarded();
    for setting in [
        "color.ui",
        "core.editor=",
        "alias.x=!it's \"odd\"= ; #",
        "url.https://example.com/a b.insteadOf=c=d",
        "pack.threads=2",
    ] {
        let commit = ["commit", "--allow-empty", "-m", "Add lexer\n\n#7 FLAG"];
        let config = ["-c", setting, "-c", "commit.cleanup=strip"];
        repo.git(&[&config[..], &commit].concat()).ok();
    }
}

#[test]
fn the_template_is_never_judged() {
    for (key, value) in [
        ("core.commentChar", "#"),
        ("core.commentChar", ";"),
        ("core.commentChar", "auto"),
        ("core.commentString", "//"),
        ("commit.cleanup", "scissors"),
    ] {
        let repo = guarded();
        repo.git(&["config", key, value]).ok();
        repo.git(&["switch", "-qc", "FLAG"]).ok();
        through_editor(&repo, &["commit", "--allow-empty"], "Add parser").ok();
        let again = [
            "commit",
            "--allow-empty",
            "-em",
            "#7 Add lexer\n\nIt was slow.",
        ];
        repo.call("git", &again).env("GIT_EDITOR", ":").run().ok();
    }
}

#[test]
fn a_body_line_is_not_taken_for_a_trailer() {
    let message = "Fix retry\n\nThe timer fired twice,\nas seen in #7. FLAG.\n";
    commit(&guarded(), message).exits(1).says(":4:16");
}

#[test]
fn subjects_that_git_wrote_pass_and_added_text_does_not() {
    let repo = guarded();
    repo.write("a.txt", "One.\n").commit("Add FLAG");
    repo.git(&["commit", "--allow-empty", "--fixup=HEAD"]).ok();
    let squash = ["commit", "--allow-empty", "--squash=HEAD~", "-m"];
    repo.git(&[&squash[..], &["Another FLAG."]].concat())
        .exits(1);
    let reword = ["commit", "--fixup=reword:HEAD~"];
    repo.call("git", &reword)
        .env("GIT_EDITOR", "true")
        .run()
        .exits(1)
        .says(":3:5");
    for reverted in ["HEAD~", "HEAD"] {
        repo.git(&["revert", "--no-commit", reverted]).ok();
        repo.git(&["commit", "--no-edit"]).ok();
    }
}

#[test]
fn a_merge_answers_only_for_its_own_text() {
    let repo = guarded();
    repo.git(&["switch", "-qc", "FLAG"]).ok();
    repo.write("theirs.md", "Their FLAG.\n")
        .write("both.md", "Theirs.\n")
        .commit("Add theirs");
    repo.git(&["switch", "-q", "main"]).ok();
    repo.git(&["merge", "--no-ff", "-m", "Take the FLAG work", "FLAG"])
        .exits(1)
        .omits("theirs.md:");
    repo.git(&["merge", "--abort"]).ok();
    repo.git(&["merge", "--no-ff", "--no-edit", "FLAG"]).ok();

    repo.git(&["reset", "-q", "--hard", "HEAD~"]).ok();
    repo.write("both.md", "Ours.\n").commit("Add ours");
    repo.git(&["merge", "FLAG"]).exits(1);
    repo.write("both.md", "A FLAG of both.\n").stage();
    repo.git(&["commit", "--no-edit"])
        .exits(1)
        .says("both.md:1:3")
        .omits("theirs.md:");
    repo.write("both.md", "Both.\n").stage();
    repo.git(&["commit", "--no-edit"]).ok();
}

#[test]
fn the_printed_command_reopens_a_refused_message() {
    for message in ["Add FLAG\n\nIt was slow.", "#7 Add FLAG\n\nIt was slow."] {
        let repo = guarded();
        repo.write("sub dir/a.txt", "One.\n").stage();
        let below = repo.at("sub dir");
        let refusal = commit(&below, message).exits(1).stderr;
        let command = refusal
            .lines()
            .find(|line| line.trim().starts_with("git "))
            .unwrap();
        let editor = r#"f() { sed s/FLAG/parser/ "$1" > "$1.new"; mv "$1.new" "$1"; }; f"#;
        below
            .call("sh", &["-c", command])
            .env("GIT_EDITOR", editor)
            .run()
            .ok();
        assert_eq!(stored_message(&repo), message.replace("FLAG", "parser"));
    }
}

#[test]
fn a_broken_table_stops_the_commit_and_keeps_the_message() {
    let repo = guarded();
    repo.write(".concise.toml", "[rules.nonsense]\n");
    commit(&repo, "Add parser")
        .exits(1)
        .says(".concise.toml:1")
        .says("refused");
}

#[test]
fn the_message_is_read_in_the_configured_encoding() {
    let repo = guarded();
    repo.git(&["config", "i18n.commitEncoding", "Shift_JIS"])
        .ok();
    repo.write("../message", b"Fix \x93\xfa\x96\x7b FLAG\n");
    repo.git(&["commit", "--allow-empty", "-F", "../message"])
        .exits(1)
        .says("Fix 日本 FLAG");
}

#[test]
fn a_table_can_opt_in_to_fixes() {
    let rule = format!("{FLAG_TABLE}replace = \"banner\"\n");
    let repo = Sandbox::with_table(&rule);
    repo.run(&["install"]).ok();
    commit(&repo, "Add the FLAG").exits(1);
    repo.write(".concise.toml", format!("fix = true\n{rule}"));
    commit(&repo, "Add the FLAG").ok().says("fixed flag");
    assert_eq!(stored_message(&repo), "Add the banner");
    through_editor(
        &repo,
        &["commit", "-v", "--allow-empty"],
        "Raise the FLAG\n# A note.",
    )
    .ok();
    assert_eq!(stored_message(&repo), "Raise the banner");
}

#[test]
fn the_optional_hook_refuses_before_the_editor_opens() {
    let repo = guarded();
    repo.run(&["install", "--hook", "pre-commit"]).ok();
    repo.write("a.md", "A FLAG.\n").stage();
    let call = repo
        .call("git", &["commit"])
        .env("GIT_EDITOR", "touch opened");
    call.run().exits(1).says("a.md:1:3");
    assert!(!repo.path("opened").exists());
}
