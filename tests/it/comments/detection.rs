//! How a file's language is chosen.

use super::flagged;
use crate::sandbox::{FLAG_TABLE, Sandbox};

#[test]
fn a_name_a_shebang_an_attribute_or_the_table_picks_the_comment_marker() {
    let repo = Sandbox::with_table(&format!("[languages]\n\"*.job\" = \"Lua\"\n\n{FLAG_TABLE}"));
    let files = [
        (".gitattributes", "*.view linguist-language=Haskell\n"),
        ("Gemfile", "# FLAG\n"),
        ("a.job", "# FLAG\n-- FLAG\n"),
        ("a.view", "# FLAG\n-- FLAG\n"),
        ("serve", "#!/usr/bin/env node\n// FLAG\n"),
    ];
    assert_eq!(
        flagged(&repo, files),
        ["Gemfile:1", "a.job:2", "a.view:2", "serve:2"]
    );
}

#[test]
fn an_unknown_type_is_skipped_and_listed_on_request() {
    let repo = Sandbox::with_table(FLAG_TABLE);
    repo.write("a.unheard", "# FLAG\n").stage();
    repo.run(&["check"]).ok().omits("a.unheard");
    repo.run(&["check", "--verbose"])
        .ok()
        .says("a.unheard")
        .says("unknown");
}
