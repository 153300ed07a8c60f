//! The staged diff.

use super::{NONE, flagged_repo, flags};
use crate::sandbox::{FLAG_TABLE, Sandbox};

#[test]
fn only_staged_added_lines_are_judged() {
    let repo = flagged_repo();
    repo.write("a.rs", "// old FLAG\nfn a() {}\n")
        .commit("Add a");
    repo.write("a.rs", "// old FLAG\nfn a() {}\n// new FLAG here\n")
        .stage();
    repo.write("a.rs", "// unstaged FLAG\n")
        .write("b.md", "FLAG\n");
    assert_eq!(flags(&repo, &[]), ["a.rs:3:8"]);
}

#[test]
fn a_line_added_inside_a_block_comment_is_found_under_any_diff_config() {
    let repo = flagged_repo();
    repo.write("a.c", "/*\n * One.\n */\nint a;\n")
        .commit("Add a");
    repo.write("a.c", "/*\n * One.\n * FLAG\n */\nint a;\n")
        .stage();
    for (key, value) in [("color.ui", "always"), ("diff.external", "true")] {
        repo.git(&["config", key, value]).ok();
        assert_eq!(flags(&repo, &[]), ["a.c:3:4"]);
    }
}

#[test]
fn an_unborn_head_stages_everything() {
    let repo = Sandbox::new();
    repo.write(".concise.toml", FLAG_TABLE);
    assert_eq!(flags(&repo, &[]), NONE);
    repo.write("a.md", "FLAG\n").stage();
    assert_eq!(flags(&repo, &[]), ["a.md:1:1"]);
}

#[test]
fn an_intent_to_add_is_not_staged() {
    let repo = flagged_repo();
    repo.write("a.md", "FLAG\n")
        .git(&["add", "-N", "a.md"])
        .ok();
    assert_eq!(flags(&repo, &[]), NONE);
}

#[test]
fn the_index_that_git_names_is_read() {
    let repo = flagged_repo();
    let index = repo.path(".git/other-index");
    repo.write("a.md", "FLAG\n");
    repo.call("git", &["add", "-A"])
        .env("GIT_INDEX_FILE", &index)
        .run()
        .ok();
    assert_eq!(flags(&repo, &[]), NONE);
    let check = repo
        .call("concise-git", &["check"])
        .env("GIT_INDEX_FILE", &index);
    check.run().exits(1).says("a.md:1:1");
}

#[test]
fn checking_changes_neither_the_index_nor_the_tree() {
    let repo = flagged_repo();
    repo.write("a.md", "FLAG\n")
        .stage()
        .write("a.md", "FLAG\nmore\n");
    let index = || std::fs::read(repo.path(".git/index")).unwrap();
    let before = index();
    for form in [&[][..], &["--all"], &["--files", "a.md"]] {
        assert_eq!(flags(&repo, form), ["a.md:1:1"]);
    }
    assert_eq!(
        (index(), repo.read("a.md")),
        (before, "FLAG\nmore\n".into())
    );
}

#[test]
fn random_index_states_give_the_files_that_git_lists() {
    let repo = flagged_repo();
    let mut random = fastrand::Rng::with_seed(7);
    let names = ["a.md", "a", "a-b", "a.md.md", "b.md"];
    for round in 0..12 {
        for step in 0..5 {
            let parts: Vec<_> = (0..random.usize(..3))
                .map(|_| names[random.usize(..5)])
                .collect();
            let path = [&parts[..], &[["a.md", "b.md"][random.usize(..2)]]]
                .concat()
                .join("/");
            for above in repo.path(&path).ancestors().take(parts.len() + 1) {
                let _ = std::fs::remove_file(above);
            }
            let _ = std::fs::remove_dir_all(repo.path(&path));
            if random.u8(..4) > 0 {
                repo.write(&path, format!("FLAG {round}x{step}\n"));
            }
        }
        let listing = [
            "diff",
            "--cached",
            "--name-only",
            "--no-renames",
            "--diff-filter=A",
        ];
        let created = repo.stage().git(&listing).ok().stdout;
        let expected: Vec<_> = created.lines().map(|path| format!("{path}:1:1")).collect();
        assert_eq!(flags(&repo, &[]), expected, "round {round}");
        repo.commit("Add a round");
        assert_eq!(flags(&repo, &["HEAD"]), expected, "round {round}");
    }
}

#[test]
fn findings_do_not_depend_on_the_thread_count() {
    let repo = flagged_repo();
    for n in 0..90 {
        repo.write(
            &format!("d{}/f{n}.md", n % 7),
            format!("Line {n}.\n\nFLAG {n}\n"),
        );
    }
    repo.stage();
    let with = |threads| {
        let call = repo.call("concise-git", &["check", "--format", "json"]);
        call.env("CONCISE_GIT_THREADS", threads).run().exits(1)
    };
    assert_eq!(with("1").places("flag").len(), 90);
    assert_eq!(with("1").stdout, with("5").stdout);
}

#[test]
fn no_repository_is_an_error_with_a_next_step() {
    for form in [&[][..], &["--all"], &["HEAD~1.."]] {
        Sandbox::empty().check(form).exits(2).says("git init");
    }
}
