//! Write, Edit, MultiEdit and apply_patch.

use serde_json::json;

use super::Host;

const BUDGETS: &str = "[rules.comment-length]\ndecision = \"deny\"\nreason = \"Short.\"\n\
    [rules.file-length]\ndecision = \"deny\"\nreason = \"Small.\"\nmax-lines = 5\n";

#[test]
fn a_refusal_names_the_place_the_text_the_fix_and_the_page() {
    let host = Host::claude("[rules.wordiness]\ndecision = \"deny\"\nreason = \"Our reason.\"\n");
    host.write("src/new/a.rs", "fn a() {}\n// We lock in order to read.\n")
        .refuses("src/new/a.rs:2:12")
        .refuses("in order to")
        .refuses("Our reason.")
        .refuses("concise-git rules wordiness");
    assert!(!host.repo.path("src").exists());
}

#[test]
fn a_clean_write_prints_nothing_and_keeps_no_state() {
    let host = Host::claude("");
    host.write("a.rs", "const A: &str = \"FLAG\";\n")
        .is_silent();
    host.write("a.unknown", "FLAG\n").is_silent();
    host.tool("Read", json!({"file_path": "FLAG"})).is_silent();
    assert!(!host.repo.home().join(".local").exists());
}

#[test]
fn old_text_is_not_judged() {
    let host = Host::claude(BUDGETS);
    let comment = "// The FLAG holds\n// for as long as\n// the cache is warm.\n";
    let old = format!("{comment}const A: u8 = 1;\n");
    let new = format!("{comment}const A: u8 = 2;\n");
    host.repo.write("a.rs", &old);
    host.edit("a.rs", &old, &new).is_silent();
    host.write("a.rs", &new).is_silent();
}

#[test]
fn new_text_is_read_in_its_file() {
    let host = Host::claude("");
    host.repo.write(
        "a.c",
        "/*\r\n * one\r\n * two\r\n */\r\nchar *s = \"three\";\r\n",
    );
    host.edit("a.c", "one\n * two", "one\n * FLAG")
        .refuses("a.c:3:4");
    host.edit("a.c", "three", "// FLAG").is_silent();
    host.repo.write("a.md", "It\u{2019}s here.\n");
    host.edit("a.md", "It's here", "A FLAG").refuses("a.md:1:3");
}

#[test]
fn several_replacements_apply_in_order() {
    let host = Host::claude("");
    host.repo.write("a.py", "x = 'a'\n# a\n");
    let path = host.repo.path("a.py");
    host.edit("a.py", "a", "FLAG").is_silent();
    let all =
        json!({"file_path": path, "old_string": "a", "new_string": "FLAG", "replace_all": true});
    host.tool("Edit", all).refuses("a.py:2:3");
    let edits = |last: &str| {
        let first = json!({"old_string": "# a", "new_string": "# FLAG b"});
        json!({"file_path": path, "edits": [first, {"old_string": "FLAG b", "new_string": last}]})
    };
    host.tool("MultiEdit", edits("why")).is_silent();
    host.tool("MultiEdit", edits("why FLAG"))
        .refuses("a.py:2:7");
}

#[test]
fn only_a_new_file_has_a_length_budget() {
    let host = Host::codex(BUDGETS);
    let long = "a();\n".repeat(9);
    host.write("new.js", &long).refuses("file-length");
    host.repo.write("old.js", &long);
    host.write("old.js", &long.repeat(2)).is_silent();
    host.patch("*** Update File: old.js\n*** Move to: moved.js\n@@\n a();\n+b();")
        .is_silent();
}

#[test]
fn a_patch_is_judged_file_by_file() {
    let host = Host::codex("");
    host.repo
        .write("a.rs", "// FLAG\nfn a() {\n    b();\n}\n")
        .write("gone.md", "FLAG\n");
    host.patch(
        "*** Update File: a.rs\n@@\n // FLAG\n-fn a() {\n+fn c() {\n*** Delete File: gone.md",
    )
    .is_silent();
    host.patch("*** Add File: d/b.md\n+A FLAG.\n*** Update File: a.rs\n@@ fn a() {\n+    // FLAG\n     b();")
        .refuses("d/b.md:1:3")
        .refuses("a.rs:3:8");
    host.bash(
        "cd d && apply_patch <<'E'\n*** Begin Patch\n*** Add File: c.md\n+FLAG\n*** End Patch\nE",
    )
    .refuses("d/c.md:1:1");
}

#[test]
fn text_that_a_patch_only_moves_is_not_new() {
    let host = Host::codex("");
    host.repo.write("a.md", "The FLAG is old.\n");
    host.patch("*** Delete File: a.md\n*** Add File: b.md\n+The FLAG is old.")
        .is_silent();
}

#[test]
fn an_edit_that_does_not_fit_is_named_as_not_judged() {
    let host = Host::claude("");
    host.repo.write("a.md", "One.\n");
    host.edit("a.md", "Two", "FLAG").advises("not-judged");
    host.patch("*** Update File: a.md\n@@\n-Two.\n+FLAG")
        .advises("not-judged");
}

#[test]
fn the_table_of_the_files_own_repository_holds() {
    let host = Host::claude("[[exemptions]]\npaths = [\"blog/**\"]\nreason = \"Voice.\"\n");
    host.write("blog/a.md", "FLAG\n").is_silent();
    host.repo.git(&["worktree", "add", "-q", "../tree"]).ok();
    host.write("../tree/blog/a.md", "FLAG\n").is_silent();
    host.write("../tree/a.md", "FLAG\n").refuses("a.md:1:1");
    host.write("../scratch/a.md", "FLAG. Let us delve into the tapestry.\n")
        .is_silent();
}

#[test]
fn advice_reaches_the_agent_without_blocking() {
    let host = Host::claude(
        "[custom.soft]\ndecision = \"advise\"\nreason = \"R.\"\nphrases = [\"SOFT\"]\n",
    );
    host.write("a.md", "A SOFT word.\n").advises("a.md:1:3");
}

#[test]
fn a_new_escape_is_flagged_to_the_user() {
    let host = Host::claude("");
    let escaped = "a = 1  # FLAG concise-ignore: flag -- a name\n";
    host.write("a.py", escaped)
        .flags("a.py:1")
        .flags("concise-ignore: flag");
    host.repo.write("a.py", escaped);
    host.edit("a.py", "1", "2").is_silent();
    host.write("b.py", "a = 'concise-ignore'\n").is_silent();
    host.edit(".concise.toml", "deny", "off")
        .flags(".concise.toml");
}

#[test]
fn a_refusal_fits_the_hosts_limit() {
    for (host, limit) in [(Host::claude(""), 10_000), (Host::codex(""), 7_500)] {
        let answer = host.write(
            &format!("{}.md", "\u{e9}".repeat(100)),
            &"A FLAG.\n\n".repeat(2_000),
        );
        answer.refuses("more").refuses("identical");
        assert!(answer.reason().len() < limit);
    }
}

#[test]
fn a_file_that_git_ignores_is_part_of_no_change() {
    let host = Host::claude("");
    host.repo
        .write("notes/kept.md", "Kept.\n")
        .commit("Add a note");
    host.repo.write(".gitignore", "notes/\n");
    host.write("notes/plan.md", "FLAG\n").is_silent();
    host.write("notes/kept.md", "FLAG\n").refuses("FLAG");
}
