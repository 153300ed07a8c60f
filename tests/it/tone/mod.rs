//! What the tone and reply rules do beyond their examples: places, counts and defaults.

use concise_git::judge::{self, Decision};

use crate::sandbox::{BINARY, Sandbox};

const NONE: [&str; 0] = [];

fn advising(rule: &str) -> Sandbox {
    Sandbox::with_table(&format!(
        "[rules.{rule}]\ndecision = \"advise\"\nreason = \"Ours.\"\n"
    ))
}

/// The text that each finding of one rule covers.
fn matches(rule: &str, reply: &str) -> Vec<String> {
    let findings = advising(rule).judge("review-reply", reply).findings();
    findings
        .iter()
        .filter(|found| found["rule"] == rule)
        .map(|found| found["match"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn no_rule_of_these_groups_refuses_by_default() {
    let refuses = judge::rules()
        .iter()
        .filter(|rule| ["tone", "reply"].contains(&rule.group))
        .any(|rule| rule.default == Decision::Deny);
    assert!(!refuses);
}

#[test]
fn a_disguised_word_is_covered_whole() {
    let reply = "The f***ing cache is sh*t! Fuuuck.";
    assert_eq!(matches("insult", reply), ["f***ing", "sh*t", "Fuuuck"]);
}

#[test]
fn markup_globs_and_code_disguise_nothing() {
    let reply = "Take ***f*** and **da**, match shi*, and run `f*ck`.";
    assert_eq!(matches("insult", reply), NONE);
}

#[test]
fn words_quoted_from_someone_else_pass() {
    let reply = "> This crap is ugly, and you broke it!!\n\nThe test now covers it.";
    assert_eq!(Sandbox::new().judge("review-reply", reply).rules(), NONE);
}

#[test]
fn blame_covers_the_pull_request_only_as_a_subject() {
    assert_eq!(matches("blame", "So #12 broke it."), ["#12 broke"]);
    assert_eq!(matches("blame", "The test from #12 broke."), NONE);
}

#[test]
fn absolute_and_shouting_report_once_per_text() {
    let reply = "It never worked!! Nobody cares!!";
    assert_eq!(matches("absolute", reply), ["never worked"]);
    assert_eq!(matches("shouting", reply), ["!!"]);
}

#[test]
fn a_cause_excuses_only_the_verdict_beside_it() {
    let reply = "The loop is ugly because it parses twice. The name is awful and hideous.";
    assert_eq!(matches("verdict", reply), ["awful"]);
}

#[test]
fn only_added_comments_are_judged() {
    let repo = Sandbox::new();
    let old = "// The old allocator sucks.\nfn a() {}\n";
    repo.write("a.rs", old).commit("Add a");
    repo.write("a.rs", format!("{old}// Damn alignment.\nfn b() {{}}\n"))
        .stage();
    assert_eq!(repo.check(&[]).places("insult"), ["a.rs:3:4"]);
}

#[test]
fn the_table_sets_how_long_a_thread_may_be() {
    let repo = Sandbox::with_table(
        "[rules.long-thread]\ndecision = \"advise\"\nreason = \"Under test.\"\nmax-replies = 5\n",
    );
    let reply = |length| {
        let arguments = ["check", "--message", "-", "--kind", "review-reply"];
        repo.call(
            BINARY,
            &[&arguments[..], &["--thread-length", length]].concat(),
        )
        .stdin("I still prefer the map.")
        .run()
    };
    reply("5").ok().omits("long-thread");
    reply("6").ok().says("This is reply 6 in its thread.");
}

#[test]
fn a_verdict_is_weighed_against_its_own_comment_only() {
    let repo = advising("verdict");
    let long = "// The shim is ugly. Old kernels round each length down to a page, and\n\
        // callers need the exact count of bytes that reached the disk.\n";
    let file = format!("{long}fn a() {{}}\n\n// This is an awful hack.\nfn b() {{}}\n");
    repo.write("a.rs", file).stage();
    assert_eq!(repo.check(&[]).places("verdict"), ["a.rs:5:15"]);
}
