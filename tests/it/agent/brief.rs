//! The brief at the start of a conversation.

use serde_json::json;

use super::{Answer, Host};

fn start(host: &Host) -> Answer {
    host.send("SessionStart", json!({"source": "startup"}))
}

#[test]
fn the_brief_follows_the_table() {
    let host = Host::codex(
        "[rules.comment-length]\ndecision = \"deny\"\nreason = \"R.\"\nmax-lines = 7\n",
    );
    for source in ["startup", "resume", "clear", "compact"] {
        let answer = host.send("SessionStart", json!({"source": source}));
        answer
            .advises("flag")
            .advises("max-lines 7")
            .advises("grade: A text with so many advisories")
            .advises("concise-git pending add");
        assert!(
            !answer.context().contains("### Done") && !answer.context().contains("subject-format")
        );
    }
    let table = "[agent]\ncontract = true\nfalse-greens = [\"The suite skips when the database is down.\"]\n";
    host.repo.write(".concise.toml", table);
    let answer = start(&host);
    answer
        .advises("### Done")
        .advises("still broken")
        .advises("the database is down");
    assert!(!answer.context().contains("max-lines 7"));
}

#[test]
fn items_follow_and_other_repositories_need_an_opt_in() {
    let host = Host::claude("");
    for text in ["Rotate the key", "Rename the crate", "Pay the bill"] {
        host.repo.run(&["pending", "add", text]).ok();
    }
    host.repo
        .run(&["pending", "park", "2", "--until", "the release"])
        .ok();
    host.repo.run(&["pending", "close", "3"]).ok();
    let other = host.repo.at("../other");
    other.git(&["init", "-q"]).ok();
    for number in 0..12 {
        other
            .run(&["pending", "add", &format!("Foreign {number}")])
            .ok();
    }
    let answer = start(&host);
    let (open, parked) = answer.context().split_once("Parked").unwrap();
    assert!(open.contains("Rotate the key") && !open.contains("Rename"));
    assert!(parked.contains("not to be shown") && parked.contains("Rename the crate"));
    assert!(!answer.context().contains("Pay") && !answer.context().contains("Foreign"));
    host.repo
        .git(&["config", "--global", "concise.pendingElsewhere", "true"])
        .ok();
    assert_eq!(
        start(&host)
            .advises("2 more")
            .context()
            .matches("Foreign")
            .count(),
        10
    );
}

#[test]
fn the_brief_keeps_to_its_size_whatever_the_table_holds() {
    let mut host = Host::codex("");
    let mut table = format!(
        "[agent]\ncontract = true\nfalse-greens = {:?}\n",
        vec!["A long way. ".repeat(9); 50]
    );
    let rules = host
        .repo
        .run(&["rules", "--format", "json"])
        .ok()
        .findings();
    let built_in = rules.iter().filter(|rule| rule["group"] != "custom");
    for name in built_in.map(|rule| rule["name"].as_str().unwrap()) {
        table += &format!("[rules.{name}]\ndecision = \"deny\"\nreason = \"R.\"\n");
    }
    host.repo.write(".concise.toml", table);
    let size = start(&host)
        .advises("### Done")
        .advises("pending add")
        .context()
        .len();
    assert!(size <= 4_200, "{size} bytes");
    let path = host.repo.run(&["pending", "path"]).ok().stdout;
    host.repo
        .write(path.trim(), "- An item that is still open\n".repeat(900));
    assert!(start(&host).advises("more").context().len() <= 7_000);
    host.name = "claude";
    assert!(start(&host).context().len() <= 10_000);
}
