//! Exemptions, and when they are stale.

use crate::sandbox::{FLAG_TABLE, Sandbox};

/// The entry's heading is on line 5.
fn exempting(keys: &str) -> String {
    format!("{FLAG_TABLE}[[exemptions]]\nreason = 'A voice of its own.'\n{keys}\n")
}

fn blog(keys: &str) -> Sandbox {
    let repo = Sandbox::new();
    repo.write(".concise.toml", exempting(keys))
        .write("blog/a.md", "FLAG\n")
        .write("blog/b.md", "Plain.\n")
        .stage();
    repo
}

#[test]
fn an_entry_covers_only_its_paths_and_rules() {
    blog("paths = ['blog/**']").check(&[]).ok();
    blog("paths = ['blog/**']\nrules = ['flag']")
        .check(&[])
        .ok();
    blog("paths = ['blog/**']\nrules = ['dash']")
        .check(&[])
        .exits(1);
    blog("paths = ['blog/b.md']").check(&[]).exits(1);
    blog("paths = ['blog/**', '!blog/a.md']")
        .check(&[])
        .exits(1);
}

#[test]
fn it_holds_however_the_path_arrives() {
    let repo = blog("paths = ['blog/**']");
    assert!(
        repo.at("blog")
            .check(&["--files", "./a.md"])
            .ok()
            .places("flag")
            .is_empty()
    );
}

#[test]
fn advise_lowers_a_finding() {
    let findings = blog("paths = 'blog'\ndecision = 'advise'")
        .check(&[])
        .ok()
        .findings();
    assert_eq!(
        (findings.len(), &findings[0]["decision"]),
        (1, &"advise".into())
    );
}

#[test]
fn it_ends_on_its_date() {
    blog("paths = 'blog'\nuntil = 2999-01-01")
        .run(&["policy"])
        .ok();
    let repo = blog("paths = 'blog'\nuntil = '2020-01-01'");
    assert_eq!(
        repo.check(&[]).exits(1).places("stale-exemption"),
        [".concise.toml:5:1"]
    );
    repo.run(&["policy"]).exits(1).says("2020-01-01");
}

#[test]
fn a_commit_entry_excuses_that_message_alone() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    let excused = repo.commit("Add FLAG");
    let other = repo.commit("Add FLAG again");
    repo.write(
        ".concise.toml",
        exempting(&format!("commits = ['{}']", &excused[..7].to_uppercase())),
    );
    assert_eq!(
        repo.check(&["HEAD~2.."]).places("flag"),
        [format!("{other}:1:5")]
    );
    repo.run(&["policy"]).ok();
    assert!(repo.check(&["--all"]).places("stale-exemption").is_empty());
    let clean = repo.commit("Add nothing");
    repo.write(
        ".concise.toml",
        exempting(&format!("commits = ['{clean}']")),
    );
    repo.run(&["policy"]).exits(1).says("suppresses nothing");
}

#[test]
fn a_glob_is_stale_against_the_whole_tree() {
    let repo = blog("paths = ['blog/**', 'gone/**']");
    repo.run(&["policy"])
        .exits(1)
        .says("gone/**")
        .says(".concise.toml:5");
    let repo = blog("paths = ['blog/**']");
    repo.commit("Add the blog");
    repo.write("other.md", "Plain.\n").commit("Add a page");
    assert!(repo.check(&["HEAD~.."]).findings().is_empty());
    repo.git(&["rm", "-rq", "blog"]).ok();
    assert_eq!(repo.check(&[]).ok().rules(), ["stale-exemption"]);
    repo.commit("Drop the blog");
    assert_eq!(repo.check(&["HEAD~.."]).ok().rules(), ["stale-exemption"]);
    assert!(
        repo.write("other.md", "Short.\n")
            .stage()
            .check(&[])
            .findings()
            .is_empty()
    );
}

#[test]
fn only_an_audit_finds_an_entry_that_suppresses_nothing() {
    let repo = blog("paths = ['blog/b.md']");
    assert!(repo.check(&[]).places("stale-exemption").is_empty());
    assert_eq!(repo.check(&["--all"]).places("stale-exemption").len(), 1);
    let run = repo.run(&["policy", "--format", "json"]).exits(1);
    assert_eq!(run.rules(), ["stale-exemption"]);
}

#[test]
fn policy_lists_stale_entries_even_with_the_rule_off() {
    let repo =
        blog("paths = ['blog', 'gone']\n[rules.stale-exemption]\ndecision = 'off'\nreason = 'r'");
    assert!(repo.check(&["--all"]).findings().is_empty());
    repo.run(&["policy"]).exits(1).says("gone");
}

#[test]
fn policy_trust_names_the_nearest_checker() {
    let repo = Sandbox::with_table("[checkers.spell]\ncommand = ['sh', 'spell.sh']\nreason = 'r'");
    repo.write("spell.sh", "echo '[]'\n")
        .commit("Add the script");
    repo.run(&["policy"]).ok().says("policy trust spell");
    repo.run(&["policy", "trust", "spel"])
        .exits(2)
        .says("Did you mean `spell`?");
    repo.run(&["policy", "trust", "spell"])
        .ok()
        .says("sh spell.sh");
    repo.run(&["policy"]).ok().omits("policy trust spell");
}
