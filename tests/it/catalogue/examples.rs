//! Runs the firing and passing examples of every rule through the binary.

use std::fs;

use concise_git::judge::{self, Rule};
use serde::Deserialize;

use crate::sandbox::{BINARY, Run, Sandbox};

#[derive(Deserialize)]
struct Examples {
    fires: Vec<Entry>,
    passes: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Text(String),
    Table(Box<Example>),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Example {
    text: String,
    kind: Option<String>,
    title: Option<String>,
    path: Option<String>,
    repeat: Option<usize>,
    options: String,
    setup: Option<String>,
    args: Vec<String>,
    given: Option<String>,
}

fn table(rule: &Rule, options: &str) -> String {
    format!(
        "[rules.{}]\ndecision = \"deny\"\nreason = \"Under test.\"\n{options}\n",
        rule.name
    )
}

fn run(rule: &Rule, example: &Example, plain: &Sandbox) -> Run {
    let is_plain = example.path.is_none() && example.setup.is_none() && example.options.is_empty();
    let sandbox = if is_plain {
        plain.clone()
    } else {
        Sandbox::with_table(&table(rule, &example.options))
    };
    let mut text = example.text.repeat(example.repeat.unwrap_or(1));
    if let Some(setup) = &example.setup {
        text = text.replace(
            "$OUT",
            sandbox.call("sh", &["-ec", setup]).run().ok().stdout.trim(),
        );
    }
    let mut arguments = vec!["check", "--format", "json"];
    arguments.extend(example.args.iter().map(String::as_str));
    if let Some(path) = &example.path {
        sandbox.write(path, &text).stage();
        return sandbox.run(&arguments);
    }
    arguments.extend([
        "--message",
        "-",
        "--kind",
        example.kind.as_deref().unwrap_or(rule.kinds[0].name()),
    ]);
    arguments.extend(example.title.iter().flat_map(|title| ["--title", title]));
    sandbox.call(BINARY, &arguments).stdin(text).run()
}

fn examples_hold(group: &str) {
    let mut faults = Vec::new();
    let rules: Vec<_> = judge::rules()
        .iter()
        .filter(|rule| rule.group == group)
        .collect();
    assert!(!rules.is_empty());
    for rule in rules {
        let path = format!(
            "{}/policy/rules/{group}/{}.toml",
            env!("CARGO_MANIFEST_DIR"),
            rule.name
        );
        let Examples { fires, passes } =
            toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        if fires.is_empty() || passes.is_empty() {
            faults.push(format!(
                "{} needs a firing and a passing example",
                rule.name
            ));
        }
        let plain = Sandbox::with_table(&table(rule, ""));
        for (entries, should_fire) in [(fires, true), (passes, false)] {
            for entry in entries {
                let example = match entry {
                    Entry::Text(text) => Example {
                        text,
                        ..Example::default()
                    },
                    Entry::Table(example) => *example,
                };
                if run(rule, &example, &plain).places(rule.name).is_empty() == should_fire {
                    let verb = if should_fire { "misses" } else { "fires on" };
                    faults.push(format!(
                        "{} {verb} {:?} {:?}",
                        rule.name, example.text, example.given
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! groups {
    ($($group:ident)*) => {
        $(#[test]
        fn $group() {
            examples_hold(stringify!($group));
        })*

        #[test]
        fn every_group_is_run() {
            let groups = [$(stringify!($group)),*];
            assert!(judge::rules().iter().all(|rule| groups.contains(&rule.group)));
        }
    };
}

groups!(length house wording shape claims tone reply change report meta);
