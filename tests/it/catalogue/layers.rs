//! The source's layering: imports point down, and the two lowest layers are pure.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. The modules of one layer may use each other.
const LAYERS: &[&[&str]] = &[
    &["error"],
    &["text"],
    &["judge"],
    &["git", "store"],
    &["outbound"],
    &["policy", "output"],
    &["check"],
    &["hooks", "forge"],
    &["agent"],
    &["cli"],
];

fn sources(module: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    let mut directories = vec![
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(module),
    ];
    while let Some(directory) = directories.pop() {
        for path in fs::read_dir(directory)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                directories.push(path);
            } else {
                let source = fs::read_to_string(&path).unwrap();
                found.push((path, source));
            }
        }
    }
    found
}

fn assert_never_names(module: &str, names: &[String]) {
    for (path, source) in sources(module) {
        for name in names {
            assert!(!source.contains(name), "{} uses {name}", path.display());
        }
    }
}

#[test]
fn imports_point_down() {
    for (height, layer) in LAYERS.iter().enumerate().skip(1) {
        let above = LAYERS[height + 1..].iter().copied().flatten();
        let names: Vec<_> = above.map(|module| format!("crate::{module}")).collect();
        layer
            .iter()
            .for_each(|module| assert_never_names(module, &names));
    }
}

#[test]
fn text_and_judge_touch_nothing_outside() {
    let outside = [
        "std::fs",
        "std::env",
        "std::process",
        "std::time",
        "std::net",
        "jiff::",
    ];
    for module in ["text", "judge"] {
        for (path, source) in sources(module)
            .iter()
            .filter(|(path, _)| !path.ends_with("tests.rs"))
        {
            let shipped = source.split("#[cfg(test)]").next().unwrap();
            let used: Vec<_> = outside
                .iter()
                .filter(|name| shipped.contains(**name))
                .collect();
            assert!(used.is_empty(), "{} uses {used:?}", path.display());
        }
    }
}

#[test]
fn only_git_uses_gix() {
    for module in LAYERS[1..]
        .iter()
        .copied()
        .flatten()
        .filter(|module| **module != "git")
    {
        assert_never_names(module, &["gix::".to_owned()]);
    }
}

#[test]
fn cargo_install_from_git_finds_one_package() {
    let mut directories = vec![PathBuf::from(env!("CARGO_MANIFEST_DIR"))];
    let mut packages = Vec::new();
    while let Some(directory) = directories.pop() {
        for entry in fs::read_dir(&directory).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name == "Cargo.toml" {
                packages.push(entry.path());
            } else if entry.path().is_dir() && !name.starts_with('.') && name != "target" {
                directories.push(entry.path());
            }
        }
    }
    assert_eq!(packages.len(), 1, "{packages:?}");
}
