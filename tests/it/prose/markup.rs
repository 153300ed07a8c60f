use super::file_flags;
use crate::sandbox::{FLAG_TABLE, Sandbox};

#[test]
fn markdown_masks_all_that_is_not_prose() {
    for masked in [
        "`FLAG` and ``a ` FLAG``",
        "```\nFLAG\n```",
        "~~~\n\nFLAG",
        "Text\n\n    FLAG",
        "- item\n\n  ```\n\n  FLAG\n  ```",
        "> ```\n> FLAG\n> ```",
        "He said \"a FLAG b\" and \u{201c}FLAG\u{201d} and 'FLAG'.",
        "See https://example.com/FLAG and <https://example.com/FLAG>.",
        "[FLAG](a.md) ![FLAG](a.png) [FLAG][r]\n\n[r]: FLAG",
        "<!-- FLAG\n\nFLAG -->\n\nText <!-- FLAG --> text",
        "---\ntitle: FLAG\n---\nText",
        "+++\ntitle = FLAG\n+++\nText",
        "<pre>\nFLAG\n\nFLAG\n</pre>",
        "Text <code>FLAG</code> <img alt=FLAG>",
        "<div class=FLAG>\n<a href=x>FLAG</a>\n</div>",
        "FLAGS and MY_FLAG",
    ] {
        file_flags("a.md", masked, &[]);
    }
}

#[test]
fn markdown_prose_is_judged_at_its_exact_place() {
    file_flags(
        "a.md",
        "# A FLAG\n\nCaf\u{e9} **FLAG**, `x` FLAG",
        &["1:5", "3:8", "3:20"],
    );
    file_flags("a.md", "| a | b |\n|---|---|\n| c | FLAG |", &["3:7"]);
    file_flags("a.md", "<p align=center>A FLAG</p>", &["1:19"]);
    file_flags(
        "a.md",
        "A 5\" disk, the users' FLAG and it's FLAG",
        &["1:23", "1:37"],
    );
    file_flags("a.md", "Text\n\n---\nFLAG\n---\n", &["4:1"]);
    file_flags(
        "a.md",
        "See <a name=x></a> FLAG and <a name=y> FLAG",
        &["1:20", "1:40"],
    );
}

#[test]
fn a_phrase_is_found_across_a_wrap_and_its_markers() {
    file_flags("a.md", "- two\n  words", &["1:3"]);
    file_flags("a.md", "> two\n> words", &["1:3"]);
    file_flags("a.rs", "// two\n// words\n", &["1:4"]);
    file_flags("a.c", "/* two\n * words */\n", &["1:4"]);
    file_flags("a.txt", "two\r\nwords", &["1:1"]);
}

#[test]
fn a_phrase_is_never_found_across_a_paragraph_or_a_mask() {
    for text in [
        "two\n\nwords",
        "two `x` words",
        "- two\n- words",
        "# two\nwords",
    ] {
        file_flags("a.md", text, &[]);
        file_flags("a.txt", text, &[]);
    }
    file_flags("a.rs", "// two\n//\n// words\n", &[]);
}

#[test]
fn mdx_has_fences_at_any_depth_and_no_indented_code() {
    file_flags(
        "a.mdx",
        "<Tab>\n    ```js\n    a\n\n    FLAG\n    ```\n</Tab>\n",
        &[],
    );
    file_flags(
        "a.mdx",
        "import FLAG from 'a'\n\n<Tab\n  name=\"FLAG\"\n/>\n\n{/* FLAG */}\n",
        &[],
    );
    file_flags("a.mdx", "<Tab>\n\n    A FLAG\n\n</Tab>\n", &["3:7"]);
    file_flags("a.mdx", "Hello {props.FLAG} and {FLAG}, FLAG\n", &["1:32"]);
}

#[test]
fn restructured_text_masks_literals_roles_and_directives() {
    for masked in [
        "Run::\n\n  FLAG\n\n  FLAG",
        ".. code-block:: sh\n\n   FLAG",
        ".. a FLAG\n   FLAG",
        "``FLAG`` :ref:`a FLAG` `FLAG <a.html>`_",
        ">>> FLAG\nFLAG",
    ] {
        file_flags("a.rst", masked, &[]);
    }
    file_flags(
        "a.rst",
        "FLAG\n~~~~\n\n.. note::\n\n   A FLAG\n\nRun::\n\n  x\n\nFLAG",
        &["1:1", "6:6", "12:1"],
    );
}

#[test]
fn asciidoc_masks_listings_comments_and_macros() {
    for masked in [
        "----\nFLAG\n\nFLAG\n----",
        "[source,sh]\nFLAG",
        "// FLAG\n////\nFLAG\n////",
        ":name: FLAG",
        " FLAG",
        "`FLAG` +FLAG+ link:a.html[FLAG] <<a,FLAG>>",
    ] {
        file_flags("a.adoc", masked, &[]);
    }
    file_flags(
        "a.adoc",
        "== FLAG\n\n* A FLAG\n\n====\nFLAG\n====",
        &["1:4", "3:5", "6:1"],
    );
}

#[test]
fn code_inside_a_comment_is_code() {
    file_flags(
        "a.rs",
        "/// ```\n/// let FLAG = 1;\n/// FLAG\n/// ```\nfn f() {}\n",
        &[],
    );
    file_flags("a.rs", "// let x = FLAG;\n// Call `FLAG`.\n", &[]);
    file_flags("a.go", "// Run it:\n//\n//\tgo FLAG\nfunc F() {}\n", &[]);
    file_flags(
        "a.js",
        "/**\n * See {@link FLAG}.\n * @example\n * FLAG\n */\nf();\n",
        &[],
    );
    file_flags(
        "a.py",
        "def f():\n    \"\"\"Add.\n\n    >>> FLAG\n    FLAG\n    \"\"\"\n",
        &[],
    );
    file_flags(
        "a.py",
        "def f():\n    \"\"\"Add.\n\n    Args:\n        x: a FLAG\n    \"\"\"\n",
        &["5:14"],
    );
}

#[test]
fn files_and_messages_read_the_same_in_every_encoding() {
    let text = "Caf\u{e9}\r\n\r\nCaf\u{e9} FLAG\r\n";
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{text}").into_bytes(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|character| character as u8).collect(),
    ];
    let sandbox = Sandbox::with_table(FLAG_TABLE);
    for bytes in saved {
        assert_eq!(
            sandbox
                .write("a.md", &bytes)
                .stage()
                .check(&[])
                .places("flag"),
            ["a.md:3:6"]
        );
        assert_eq!(sandbox.judge("commit", &bytes).places("flag"), ["-:3:6"]);
    }
}
