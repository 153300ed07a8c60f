use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::text::comments::LANGUAGES;
use crate::text::format::{Format, PROSE};

#[test]
fn files_are_recognised() {
    for (path, head, expected) in [
        ("src/a.rs", "", Some("Rust")),
        ("a\\B.PY", "", Some("Python")),
        ("a/CMakeLists.txt", "", Some("CMake")),
        ("Dockerfile.dev", "", Some("Dockerfile")),
        ("Dockerfile.md", "", Some("Markdown")),
        ("config.h.in", "", Some("C")),
        ("notes.txt", "", Some("Text")),
        ("docs/log-rotation.txt", "", Some("Text")),
        ("requirements.txt", "", None),
        ("dev_requirements.txt", "", None),
        ("requirements-dev.txt", "", None),
        ("requirements/base.txt", "", None),
        (
            "bin/a",
            "#!/usr/bin/env -S A=b python3.12 -u\n",
            Some("Python"),
        ),
        ("build", "#! /bin/bash\r\n", Some("Shell")),
        ("BUILD", "", Some("Starlark")),
        ("a.m", "function b = a(c)\n", None),
        ("a.m", "#import <A/A.h>\n", Some("Objective-C")),
        (
            "a.tsx",
            "<?xml version=\"1.0\"?>\n<tileset name=\"a\">",
            None,
        ),
        ("A.pm", "use v6;\n", None),
        ("Makefile.frag", "", Some("Makefile")),
        ("a.unknown", "// b", None),
        ("", "#!", None),
    ] {
        let format = Format::detect(path, head.as_bytes());
        assert_eq!(format.map(Format::name), expected, "{path}");
    }
}

#[test]
fn every_name_leads_to_its_format() {
    for name in Format::names() {
        let spelling = name.to_uppercase().replace(' ', "-");
        assert_eq!(Format::named(&spelling).map(Format::name), Some(name));
    }
    assert_eq!(Format::named(""), None);
}

#[test]
fn no_extension_has_two_languages() {
    let mut seen = HashSet::new();
    for extension in LANGUAGES
        .iter()
        .flat_map(|language| language.extensions.split_whitespace())
    {
        assert!(seen.insert(extension), "{extension}");
    }
}

fn table() -> String {
    let cell = |list: &str| {
        list.split_whitespace()
            .map(|word| format!("`{word}`"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut table =
        "| Language | Extensions | File names | Shebangs |\n|---|---|---|---|\n".to_owned();
    for (format, _, extensions) in PROSE {
        writeln!(
            table,
            "| {} (prose) | {} |  |  |",
            format.name(),
            cell(&extensions.join(" "))
        )
        .unwrap();
    }
    for language in LANGUAGES {
        let cells = [
            language.extensions,
            language.file_names,
            language.interpreters,
        ]
        .map(cell);
        writeln!(table, "| {} | {} |", language.name, cells.join(" | ")).unwrap();
    }
    table
}

#[test]
fn the_documented_table_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/languages.md");
    let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (written, _) = page.split_once("| Language | Extensions |").unwrap();
    let current = format!("{written}{}", table());
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(
            page == current,
            "docs/languages.md is stale: run UPDATE_GENERATED=1 cargo test"
        );
    }
}
