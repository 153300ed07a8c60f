//! What bears a claim out.

use super::denying;

const RULE: &str = "unmatched-claim";

/// Whether a commit that turns a file from `old` to `new` leaves its message unmatched.
fn is_unmatched(path: &str, old: &str, new: &str, message: &str) -> bool {
    let repo = denying(RULE);
    repo.write(path, old).commit("Add the file");
    repo.write(path, new).commit(message);
    !repo.check(&["HEAD"]).places(RULE).is_empty()
}

#[test]
fn a_real_amend_keeps_the_claims_of_the_commit_that_it_replaces() {
    let message = "Lock the cache\n\nAdd tests. Update the docs. Delete old/lock.py.\n";
    for rule in [RULE, "unknown-reference"] {
        let repo = denying(rule);
        repo.write("old/lock.py", "held = 0\n").commit("Add a lock");
        repo.run(&["install"]).ok();
        repo.git(&["rm", "-q", "old/lock.py"]).ok();
        repo.write("test_cache.py", "assert size\n")
            .write("README.md", "It locks.\n")
            .stage();
        repo.git(&["commit", "-m", message]).ok();
        repo.write("cache.py", "size = 2\n");
        repo.git(&["commit", "-a", "--amend", "--no-edit"])
            .ok()
            .omits(rule);
        repo.git(&["commit", "--amend", "--no-edit"])
            .ok()
            .omits(rule);

        repo.write("cache.py", "size = 3\n")
            .commit("Grow the cache");
        repo.write("cache.py", "size = 4\n");
        repo.git(&["commit", "-a", "--amend", "-m", message])
            .exits(1)
            .says(rule);
    }
}

#[test]
fn a_test_in_a_source_file_counts_in_any_language() {
    let message = "Reject empty keys and add a test";
    for (path, code, test) in [
        (
            "key.rs",
            "fn key() {}\n",
            "#[test]\nfn empty() {\n    key();\n}\n",
        ),
        (
            "key.zig",
            "fn key() void {}\n",
            "test \"empty\" {\n    key();\n}\n",
        ),
        (
            "key.py",
            "key = 1\n",
            "def empty():\n    \"\"\"\n    >>> key\n    1\n    \"\"\"\n",
        ),
    ] {
        assert!(
            !is_unmatched(path, code, &format!("{code}{test}"), message),
            "{path}"
        );
        assert!(
            is_unmatched(path, code, &code.replace("key", "name"), message),
            "{path}"
        );
    }
}

#[test]
fn a_doc_comment_counts_in_any_language() {
    let message = "Reject empty keys and update the docs";
    for (path, code, documented) in [
        (
            "key.go",
            "package a\n\nfunc Key() {}\n",
            "package a\n\n// Key is never empty.\nfunc Key() { a() }\n",
        ),
        (
            "key.py",
            "def key():\n    a()\n",
            "def key():\n    \"\"\"Never empty.\"\"\"\n    b()\n",
        ),
        (
            "key.ts",
            "let key = 1;\n",
            "/** Never empty. */\nlet key = 2;\n",
        ),
    ] {
        assert!(!is_unmatched(path, code, documented, message), "{path}");
        assert!(
            is_unmatched(path, code, &format!("{code}\nmore()\n"), message),
            "{path}"
        );
    }
}

#[test]
fn docs_only_allows_comments_and_no_code() {
    let message = "Explain the size\n\nDocs only.\n";
    let old = "size = 1\n";
    assert!(!is_unmatched(
        "size.py",
        old,
        "# One fits a page.\nsize = 1  # pages\n",
        message
    ));
    assert!(is_unmatched(
        "size.py",
        old,
        "# Two fit a page.\nsize = 2\n",
        message
    ));
}

#[test]
fn a_path_is_known_from_the_tree_or_from_either_side_of_a_rename() {
    let rule = "unknown-reference";
    let repo = denying(rule);
    repo.git(&["mv", "cache.py", "memo.py"]).ok();
    repo.commit("Rename the cache\n\nUpdate cache.py. Update store.py. Update shop.py.\n");
    let findings = repo.check(&["HEAD"]).findings();
    let named: Vec<_> = findings
        .iter()
        .filter(|it| it["rule"] == rule)
        .map(|it| &it["match"])
        .collect();
    assert_eq!(named, ["shop.py"]);
}
