//! `--message` and `--batch`.

use super::{flagged_repo, flags};
use crate::sandbox::Sandbox;

const BATCH: &str = "{\"id\": \"a\", \"kind\": \"commit\", \"text\": \"Fix café FLAG\", \"x\": 1}\n\
    {\"id\": 7, \"kind\": \"pr\", \"title\": \"A FLAG\", \"text\": null}\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn every_kind_can_be_judged() {
    let repo = flagged_repo();
    for kind in [
        "commit",
        "pr",
        "issue",
        "review-reply",
        "release",
        "report",
        "doc",
        "comment",
    ] {
        let run = repo.judge(kind, "Drop the FLAG\n").exits(1);
        assert_eq!(run.places("flag"), ["-:1:10"], "{kind}");
        assert!(run.findings().iter().all(|found| found["kind"] == kind));
    }
}

#[test]
fn a_title_is_a_field_of_its_own() {
    let repo = flagged_repo();
    repo.write("body.md", "Readers can drop the cache.\n");
    let run = repo
        .check(&["--message", "body.md", "--kind", "pr", "--title", "A FLAG"])
        .exits(1);
    let found = &run.findings()[0];
    assert_eq!(
        (&found["source"], &found["field"]),
        (&"body.md".into(), &"title".into())
    );
}

#[test]
fn a_message_file_reads_the_same_however_it_was_saved() {
    let repo = flagged_repo();
    let text = "Fix the cache\n\nThe café FLAG.\n";
    let latin1 = text.chars().map(|c| c as u8).collect();
    let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [text.into(), crlf.into_bytes(), utf16(text), latin1] {
        assert_eq!(
            flags(repo.write("m", bytes), &["--message", "m"]),
            ["m:3:10"]
        );
    }
}

#[test]
fn a_batch_reads_the_same_however_it_was_saved() {
    let repo = flagged_repo();
    let variants = [
        BATCH.as_bytes().to_vec(),
        format!("\u{feff}{}", BATCH.replace('\n', "\r\n\r\n")).into_bytes(),
        BATCH
            .trim_end()
            .replace("commit", "Commit")
            .replace(", ", ",\n  ")
            .into_bytes(),
        format!("[{}]", BATCH.replacen('\n', ",", 1)).into_bytes(),
        format!("```json\n// Two texts.\n{BATCH}```").into_bytes(),
        utf16(BATCH),
    ];
    for bytes in variants {
        assert_eq!(
            flags(repo.write("b", bytes), &["--batch", "b"]),
            ["7:1:3", "a:1:10"]
        );
    }
}

#[test]
fn a_bad_batch_line_is_named() {
    let repo = Sandbox::empty();
    let faults = [
        ("{\"id\": \"c\", \"kind\": \"pr\"}", "`text`"),
        (
            "{\"id\": \"c\", \"kind\": \"pull\", \"text\": \"\"}",
            "pull",
        ),
        ("{\"id\": \"c\", \"kind\": \"pr\", \"text\": \"cut", "EOF"),
        ("id,kind,text", "expected"),
    ];
    for (line, cause) in faults {
        let run = repo
            .write("b", format!("{BATCH}\n{line}"))
            .check(&["--batch", "b"]);
        assert_eq!(run.exits(2).says("b:4:").says(cause).stdout, "");
    }
}

#[test]
fn a_message_past_the_limit_is_named_as_not_judged() {
    let run = flagged_repo().judge("commit", "FLAG ".repeat(500_000));
    assert_eq!(run.says("2 MiB").rules(), ["not-judged"]);
}

#[test]
fn a_missing_file_or_a_mix_of_forms_is_an_error() {
    let repo = flagged_repo();
    for form in ["--message", "--batch"] {
        repo.check(&[form, "absent"])
            .exits(2)
            .says("cannot read absent");
    }
    for mix in [
        &["--all", "HEAD"][..],
        &["--kind", "pr"],
        &["--all", "--base", "HEAD"],
    ] {
        repo.check(mix).exits(2);
    }
}
