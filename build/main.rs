//! Compiles the rule catalogue in `policy/` into static tables, so that no run has to parse it.

#![expect(clippy::print_stdout, reason = "Cargo reads its instructions there")]

mod data;
#[path = "../src/text/key.rs"]
mod key;
mod phrases;
mod tables;

use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    for input in ["build", "policy/rules", "policy/labels", "src/judge/rules"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let rules = data::read_rules(Path::new("policy/rules"))?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(
        out.join("catalogue.rs"),
        tables::render(&rules)?,
    )?)
}
