//! Outside checkers, and the trust that they need.

use super::commit;
use crate::sandbox::{BINARY, Sandbox};

const TABLE: &str = "[checkers.spell]\ncommand = [\"sh\", \"tools/spell.sh\"]\n\
    kinds = [\"commit\", \"doc\", \"comment\"]\ndecision = \"deny\"\nreason = \"We spell well.\"\n";
/// Reports each line that holds `teh`.
const SPELL: &str = r#"awk 'BEGIN { printf "[" } /teh/ { printf "%s{\"rule\":\"typo\",\"message\":\"Write the.\",\"match\":\"teh\",\"line\":%d}", comma, NR; comma = "," } END { print "]" }'"#;

fn trusting(table: &str, script: &str) -> Sandbox {
    let repo = Sandbox::with_table(table);
    repo.script("tools/spell.sh", script)
        .commit("Add the checker");
    repo.run(&["policy", "trust", "spell"]).ok();
    repo
}

#[test]
fn nothing_runs_until_that_command_and_its_files_are_trusted() {
    let repo = Sandbox::with_table(TABLE);
    let script = format!("touch ../ran; {SPELL}");
    repo.script("tools/spell.sh", &script)
        .commit("Add the checker");
    repo.judge("commit", "Fix teh cache")
        .ok()
        .says("policy trust spell");
    assert!(!repo.path("../ran").exists());

    repo.run(&["policy", "trust", "spell"])
        .ok()
        .says("tools/spell.sh");
    assert_eq!(
        repo.at("sub")
            .judge("commit", "Fix teh cache")
            .exits(1)
            .places("spell/typo"),
        ["-:1:5"]
    );
    assert_eq!(repo.git(&["status", "--short"]).stdout, "");

    repo.script("tools/spell.sh", &format!("{script} "));
    repo.judge("commit", "Fix teh cache")
        .ok()
        .says("tools/spell.sh")
        .says("policy trust spell");
    repo.script("tools/spell.sh", &script);
    repo.write(
        ".concise.toml",
        TABLE.replace("\"sh\", ", "\"sh\", \"-e\", "),
    );
    repo.judge("commit", "Fix teh cache")
        .ok()
        .says("policy trust spell");
}

#[test]
fn a_file_is_noticed_however_the_command_names_it() {
    for command in [
        r#"["./tools/spell.sh"]"#,
        r#"["sh", "-c", "cat | sh 'tools/spell.sh';"]"#,
        r#"["sh", "-c", "echo []", "--config=tools/spell.sh"]"#,
        r#"["sh", "-c", "echo []", "tools"]"#,
        r#"["sh", "-c", "echo []", "-m", "tools.spell"]"#,
    ] {
        let repo = trusting(
            &TABLE.replace(r#"["sh", "tools/spell.sh"]"#, command),
            SPELL,
        );
        repo.judge("commit", "Fix the cache")
            .ok()
            .omits("policy trust");
        repo.script("tools/spell.sh", "echo []");
        repo.judge("commit", "Fix the cache")
            .ok()
            .says("policy trust");
    }
}

#[test]
fn only_added_prose_of_its_kinds_is_reported() {
    let repo = trusting(TABLE, SPELL);
    repo.write("a.md", "Old teh.\n").commit("Add a page");
    repo.write("a.md", "Old teh.\n\nNew teh.\n")
        .write("a.rs", "let teh = 1;\nlet é = 2; // Is teh sum.\n");
    assert_eq!(
        repo.stage().check(&[]).exits(1).places("spell/typo"),
        ["a.md:3:5", "a.rs:2:18"]
    );
    repo.judge("issue", "About teh cache.").ok();
}

#[test]
fn its_rules_pass_through_decisions_exemptions_and_escapes() {
    let decided = |decision| {
        format!("{TABLE}[rules.\"spell/typo\"]\ndecision = \"{decision}\"\nreason = \"Ours.\"\n")
    };
    let repo = trusting(&decided("advise"), SPELL);
    assert_eq!(
        repo.judge("commit", "Fix teh cache").ok().findings()[0]["decision"],
        "advise"
    );
    repo.write(".concise.toml", decided("off"));
    assert!(
        repo.judge("commit", "Fix teh cache")
            .ok()
            .findings()
            .is_empty()
    );
    repo.write(".concise.toml", decided("deny") + "allow = [\"teh\"]\n");
    repo.judge("commit", "Fix teh cache").ok();
    repo.write(
        ".concise.toml",
        format!(
            "{TABLE}[[exemptions]]\npaths = [\"a.md\"]\nrules = [\"spell\"]\nreason = \"Quoted.\"\n"
        ),
    );
    repo.write("a.md", "Teh and teh.\n").write(
        "b.md",
        "So teh. <!-- concise-ignore: spell/typo -- quoted -->\n",
    );
    assert!(repo.stage().check(&[]).ok().findings().is_empty());
}

#[test]
fn a_crash_a_time_out_or_bad_output_is_exit_2() {
    for (script, cause) in [
        ("echo broken >&2; exit 3", "broken"),
        ("exit 1", "exit"),
        ("exec sleep 30", "1 s"),
        ("echo fine", "JSON"),
        (r#"echo '[{"line":1}]'"#, "rule"),
        (
            r#"echo '[{"rule":"a","message":"b","line":99}]'"#,
            "line 99",
        ),
    ] {
        let repo = trusting(&format!("{TABLE}timeout = 1\n"), script);
        repo.judge("commit", "Fix the cache")
            .exits(2)
            .says("spell")
            .says(cause);
    }
    let linter = trusting(TABLE, &format!("{SPELL}; exit 1"));
    linter
        .judge("commit", "Fix teh cache")
        .exits(1)
        .says("spell/typo");
}

#[test]
fn gits_variables_do_not_reach_a_checker() {
    let repo = trusting(
        TABLE,
        r#"echo "$GIT_DIR$GIT_INDEX_FILE$CONCISE_KIND" > ../seen; echo []"#,
    );
    repo.run(&["install"]).ok();
    repo.git(&["worktree", "add", "-q", "../w"]).ok();
    commit(&repo.at("../w"), "Fix the cache").ok();
    assert_eq!(repo.read("../seen"), "commit\n");
}

#[test]
fn run_checkers_takes_commands_and_scripts_from_the_base() {
    let repo = Sandbox::with_table(TABLE);
    repo.script("tools/spell.sh", ". tools/words.sh")
        .script("tools/words.sh", SPELL)
        .commit("Add the checker");
    repo.git(&["switch", "-qc", "topic"]).ok();
    let marker = format!("touch {}; echo []", repo.path("../ran").display());
    let added = "[checkers.extra]\ncommand = [\"sh\", \"tools/spell.sh\"]\nreason = \"New.\"\n";
    repo.write(
        ".concise.toml",
        TABLE.replace("spell.sh", "words.sh") + added,
    );
    repo.script("tools/spell.sh", &marker)
        .script("tools/words.sh", &marker)
        .commit("Fix teh checker");
    repo.check(&["main.."]).ok().omits("spell/typo");
    repo.check(&["main..", "--run-checkers"])
        .exits(1)
        .says("spell/typo")
        .says("extra");
    assert!(!repo.path("../ran").exists());
    assert_eq!(repo.git(&["status", "--short"]).stdout, "");
}

#[test]
fn run_checkers_takes_no_program_from_the_checkout() {
    let repo = Sandbox::with_table(&TABLE.replace(r#""sh", "tools/spell.sh""#, r#""spell""#));
    repo.script("../home/bin/spell", SPELL);
    repo.script("bin/spell", "echo []")
        .commit("Fix teh checker");
    let ours = [repo.path("bin"), repo.home().join("bin")];
    let inherited = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths(ours.into_iter().chain(std::env::split_paths(&inherited)));
    let call = repo.call(BINARY, &["check", "HEAD~..", "--run-checkers"]);
    call.env("PATH", path.unwrap())
        .run()
        .exits(1)
        .says("spell/typo");
}

#[test]
fn an_untrusted_checker_is_named_once_in_a_run() {
    let repo = Sandbox::with_table(TABLE);
    repo.write("a.md", "One.\n").commit("Add a page");
    repo.write("b.md", "Two.\n").commit("Add another");
    assert_eq!(
        repo.check(&["HEAD~2.."]).ok().places("not-judged"),
        [".concise.toml:1:1"]
    );
    repo.run(&["status"]).exits(1).says("policy trust spell");
}

#[test]
fn an_untrusted_checker_is_named_at_its_block_however_that_is_written() {
    let repo = Sandbox::with_table(&format!("\n\n{}", TABLE.replace(".spell]", ".\"spell\" ]")));
    let run = repo.judge("commit", "Fix the cache").ok();
    assert_eq!(run.places("not-judged"), [".concise.toml:3:1"]);
}
