use concise_git::judge::{Kind, Text};

use super::{TABLE, file_flags, message_flags, places};

fn idle(table: &str, content: &str) -> Vec<String> {
    places(
        table,
        &Text::file("a.md", content).unwrap(),
        "unused-ignore",
    )
}

#[test]
fn an_escape_covers_its_run_its_line_or_its_message() {
    file_flags(
        "a.rs",
        "// FLAG\n// concise-ignore\nfn f() {}\n// FLAG\n",
        &["4:4"],
    );
    file_flags("a.md", "FLAG <!-- concise-ignore -->\nFLAG\n", &["2:1"]);
    message_flags(
        Kind::Commit,
        "FLAG\n\nconcise-ignore: flag -- a product name\n",
        &[],
    );
    message_flags(Kind::Pr, "FLAG\n\n<!-- concise-ignore -->\n", &[]);
}

#[test]
fn an_escape_that_names_rules_covers_only_those() {
    file_flags(
        "a.md",
        "FLAG <!-- concise-ignore: dash, flag -- why -->\n",
        &[],
    );
    file_flags(
        "a.md",
        "FLAG <!-- concise-ignore: dash -- a FLAG -->\n",
        &["1:1"],
    );
}

#[test]
fn a_file_escape_works_in_the_first_twenty_lines() {
    file_flags("a.py", "# concise-ignore-file\nx = 1  # FLAG\n", &[]);
    let late = format!("FLAG{}<!-- concise-ignore-file -->", "\n".repeat(20));
    file_flags("a.md", &late, &["1:1"]);
    assert_eq!(idle(TABLE, &late), ["21:6"]);
}

#[test]
fn an_escape_in_a_string_a_span_or_a_fence_is_inert() {
    file_flags("a.py", "x = 'concise-ignore'  # FLAG\n", &["1:25"]);
    file_flags(
        "a.md",
        "FLAG `concise-ignore`\n\n```\nconcise-ignore-file\n```\n",
        &["1:1"],
    );
    file_flags("a.rs", "// FLAG `concise-ignore`\n", &["1:4"]);
}

#[test]
fn an_idle_escape_is_reported() {
    assert_eq!(
        idle(
            TABLE,
            "Fine <!-- concise-ignore -->\n\nFLAG <!-- concise-ignore -->"
        ),
        ["1:11"]
    );
    assert_eq!(idle(TABLE, "FLAG <!-- concise-ignore: falg -->"), ["1:11"]);
}

#[test]
fn a_table_can_require_a_reason() {
    let table = format!("require-reason = true\n{TABLE}");
    let content = "FLAG <!-- concise-ignore -->\nFLAG <!-- concise-ignore -- a name -->\n";
    assert_eq!(
        places(&table, &Text::file("a.md", content).unwrap(), "flag"),
        ["1:1"]
    );
    assert_eq!(idle(&table, content), ["1:11"]);
}
