//! `check --ci` on the events of GitHub Actions.

use serde_json::{Value, json};

use super::stand_in::{ZEROS, actions, on_topic, publish, pull_request, push};
use crate::sandbox::{Run, Sandbox};

pub fn ci(repo: &Sandbox, name: &str, event: &Value) -> Run {
    actions(repo, name, event, "json").run()
}

/// The source of each finding of the test rule, in order.
pub fn flagged(run: &Run) -> Vec<String> {
    let findings = run.findings().into_iter();
    let flagged = findings.filter(|found| found["rule"] == "flag");
    flagged
        .map(|found| found["source"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_pull_request_gives_the_same_findings_on_any_checkout() {
    let (repo, base) = on_topic("");
    let head = repo.write("a.md", "A FLAG.\n").commit("Add a FLAG");
    let event = pull_request(&base, &head, "A FLAG title", Some("A FLAG body."));
    let on_head = ci(&repo, "pull_request", &event).exits(1);
    let mut expected = [&head, "a.md", "pull request #7", "pull request #7"];
    expected.sort_unstable();
    assert_eq!(flagged(&on_head), expected);

    repo.git(&["switch", "-q", "--detach", "main"]).ok();
    assert_eq!(
        ci(&repo, "pull_request_target", &event).stdout,
        on_head.stdout
    );
    repo.git(&["merge", "-q", "--no-ff", "-m", "A FLAG merge", "topic"])
        .ok();
    assert_eq!(ci(&repo, "pull_request", &event).stdout, on_head.stdout);
}

#[test]
fn a_null_body_is_an_empty_one() {
    let (repo, base) = on_topic("");
    let event = pull_request(&base, &repo.commit("Add a"), "A FLAG", None);
    let run = ci(&repo, "pull_request", &event).exits(1);
    assert_eq!(flagged(&run), ["pull request #7"]);
}

#[test]
fn a_dependency_bots_description_is_not_judged() {
    let (repo, base) = on_topic("");
    let mut event = pull_request(&base, &repo.commit("Bump a"), "Bump a", Some("A FLAG."));
    event["pull_request"]["user"]["login"] = json!("dependabot[bot]");
    ci(&repo, "pull_request", &event).ok();
}

#[test]
fn commits_merged_in_from_main_are_not_the_branchs() {
    let (repo, base) = on_topic("");
    let before = repo.commit("Add a");
    repo.git(&["switch", "-q", "main"]).ok();
    repo.write("m.md", "A FLAG.\n").commit("Add a FLAG on main");
    publish(&repo, "main");
    repo.git(&["switch", "-q", "topic"]).ok();
    repo.git(&["merge", "-q", "--no-edit", "main"]).ok();
    let head = repo.commit("Add a FLAG of our own");
    let pushed = ci(&repo, "push", &push("topic", &before, &head));
    assert_eq!(flagged(&pushed), [&*head]);
    let proposed = ci(
        &repo,
        "pull_request",
        &pull_request(&base, &head, "Add a", None),
    );
    assert_eq!(flagged(&proposed), [&*head]);
}

#[test]
fn a_shallow_clone_is_an_error_that_names_fetch_depth() {
    let (repo, base) = on_topic("");
    repo.commit("Add a FLAG");
    let head = repo.commit("Add b");
    let url = format!("file://{}", repo.path("").display());
    for (name, branches) in [("one", "--single-branch"), ("all", "--no-single-branch")] {
        let clone = repo.at(&format!("../{name}"));
        clone
            .git(&["clone", "-q", "--depth=1", branches, &url, "."])
            .ok();
        for (name, event) in [
            ("pull_request", pull_request(&base, &head, "Add b", None)),
            ("push", push("topic", &base, &head)),
            ("push", push("topic", ZEROS, &head)),
        ] {
            ci(&clone, name, &event).exits(2).says("fetch-depth: 0");
        }
    }
}

#[test]
fn a_merge_queue_is_judged_between_its_own_commits() {
    let (repo, base) = on_topic("");
    let head = repo.commit("Add a FLAG");
    let event = json!({"merge_group": {"base_sha": base, "head_sha": head}});
    assert_eq!(flagged(&ci(&repo, "merge_group", &event).exits(1)), [head]);
}

#[test]
fn issues_comments_reviews_and_releases_have_their_kinds() {
    let (repo, _) = on_topic("");
    let (bad, other) = (
        json!({"body": "A FLAG."}),
        json!({"title": "FLAG", "body": null}),
    );
    for (name, event, kind) in [
        ("issues", json!({"issue": other}), "issue"),
        (
            "issue_comment",
            json!({"issue": other, "comment": bad}),
            "review-reply",
        ),
        (
            "pull_request_review",
            json!({"pull_request": other, "review": bad}),
            "review-reply",
        ),
        (
            "pull_request_review_comment",
            json!({"comment": bad}),
            "review-reply",
        ),
        (
            "release",
            json!({"release": {"name": "FLAG", "body": null}}),
            "release",
        ),
    ] {
        let findings = ci(&repo, name, &event).exits(1).findings();
        let kinds: Vec<_> = findings.iter().map(|found| &found["kind"]).collect();
        assert_eq!(kinds, [kind], "{name}");
    }
    ci(
        &repo,
        "pull_request_review",
        &json!({"review": {"body": null}}),
    )
    .ok();
    ci(
        &repo,
        "issue_comment",
        &json!({"action": "deleted", "comment": bad}),
    )
    .ok();
}

#[test]
fn under_squash_only_the_pull_requests_text_can_refuse() {
    let (repo, base) = on_topic("merge = \"squash\"");
    let head = repo.commit("Add a FLAG");
    let proposed = |title| {
        ci(
            &repo,
            "pull_request",
            &pull_request(&base, &head, title, None),
        )
    };
    assert_eq!(flagged(&proposed("Add a").ok()), [&*head]);
    proposed("Add a FLAG").exits(1);

    repo.git(&["switch", "-q", "main"]).ok();
    let landed = repo.commit("Add a (#7)\n\n* Add a FLAG");
    ci(&repo, "push", &push("main", &base, &landed)).ok();
    let queued = json!({"merge_group": {"base_sha": base, "head_sha": landed}});
    ci(&repo, "merge_group", &queued).ok();
    let direct = push("main", &landed, &repo.commit("Push a FLAG"));
    ci(&repo, "push", &direct).exits(1);
}

#[test]
fn the_summary_lists_the_escapes_and_table_edits_of_the_change() {
    let (repo, base) = on_topic("");
    let exemption = "\n[[exemptions]]\npaths = [\"a.md\"]\nreason = \"Ours.\"\n";
    repo.write(".concise.toml", repo.read(".concise.toml") + exemption);
    repo.write("a.md", "A FLAG.\n");
    repo.write("b.md", "A FLAG. <!-- concise-ignore: flag -- quoted -->\n");
    let event = pull_request(
        &base,
        &repo.commit("Add a"),
        "Add a",
        Some("You can read it."),
    );
    let call = actions(&repo, "pull_request", &event, "github");
    call.env("GITHUB_STEP_SUMMARY", repo.home().join("summary"))
        .run()
        .ok();
    let summary = repo.read("../home/summary").replace('\\', "");
    for expected in ["b.md", "concise-ignore", "exemption", "a.md"] {
        assert!(summary.contains(expected), "no {expected} in:\n{summary}");
    }
}

#[test]
fn a_description_cannot_become_a_workflow_command() {
    let (repo, base) = on_topic("");
    let body = "A FLAG.\n::notice::FLAG\r::notice::FLAG\n\n##[notice]FLAG";
    let event = pull_request(&base, &repo.commit("Add a"), "::notice::FLAG", Some(body));
    for format in ["github", "text"] {
        let output = actions(&repo, "pull_request", &event, format)
            .run()
            .exits(1)
            .output();
        for line in output.split(['\n', '\r']) {
            assert!(!line.trim_start().starts_with("::notice::FLAG"), "{output}");
            assert!(!line.contains("##[notice]"), "{output}");
        }
    }
}

#[test]
#[cfg(unix)]
fn only_reviewed_checkers_run() {
    let checker = "[checkers.note]\ncommand = [\"sh\", \"note.sh\"]\nkinds = [\"commit\"]\nreason = \"Ours.\"\n";
    let repo = Sandbox::with_table(checker);
    let script = |who: &str| {
        format!(
            "echo {who} > '{}'; echo []",
            repo.home().join("ran").display()
        )
    };
    let base = repo
        .write("note.sh", script("base"))
        .commit("Add the checker");
    publish(&repo, "main");
    repo.git(&["switch", "-qc", "topic"]).ok();
    let before = repo
        .write("note.sh", script("branch"))
        .commit("Edit the checker");
    let head = repo.commit("Add a");
    for (name, event) in [
        ("pull_request", pull_request(&base, &head, "Add a", None)),
        ("push", push("topic", &before, &head)),
    ] {
        repo.write("../home/ran", "nobody");
        ci(&repo, name, &event).ok().says("not-judged");
        assert_eq!(repo.read("../home/ran"), "nobody");
        let mut call = actions(&repo, name, &event, "json");
        call.command.arg("--run-checkers");
        call.run().ok();
        assert_eq!(repo.read("../home/ran"), "base\n", "{name}");
    }
}

#[test]
fn a_missing_or_broken_event_is_an_error() {
    let (repo, _) = on_topic("");
    repo.run(&["check", "--ci"]).exits(2).says("GitHub Actions");
    ci(&repo, "pull_request", &json!({}))
        .exits(2)
        .says("pull_request.base.sha");
    ci(&repo, "issues", &json!([])).exits(2).says("`issue`");
}
