//! A rule's options, to and from TOML.

use std::borrow::Cow;

use regex::Regex;

use super::reader::Value;
use super::{quoted, quoted_list};
use crate::error::Result;
use crate::judge::{Kind, RuleOption, Value as Setting};

/// Reads a value of the same type as the option's default.
pub(super) fn read(value: &Value, option: &RuleOption) -> Result<Setting> {
    let number = |value: &Value| value.count().map(|count| count as usize);
    let words = |value: &Value| value.words().map(Cow::Owned);
    Ok(match &option.default {
        Setting::Number(_) => Setting::Number(number(value)?),
        Setting::Flag(_) => Setting::Flag(value.flag()?),
        Setting::Text(_) => {
            if option.name == "pattern" {
                regex(value)?;
            }
            Setting::Text(value.text()?.to_owned().into())
        }
        Setting::List(_) => Setting::List(value.list(words)?.into()),
        Setting::Terms(_) => {
            let term = |entry: Value| Ok((entry.key.to_owned().into(), words(&entry)?));
            Setting::Terms(value.entries()?.map(term).collect::<Result<_>>()?)
        }
        Setting::PerKind(_) if value.is_block() => {
            let pair =
                |entry: Value| Ok((entry.key_choice(Kind::ALL, Kind::name)?, number(&entry)?));
            Setting::PerKind(value.entries()?.map(pair).collect::<Result<_>>()?)
        }
        Setting::PerKind(_) => Setting::Number(number(value)?),
    })
}

pub(super) fn regex(value: &Value) -> Result<Regex> {
    let pattern = value.text()?;
    // In double quotes, `\b` is a backspace, which would quietly never match.
    if pattern.contains('\u{8}') {
        let next_step = "Put the pattern in single quotes, so that \\b is a word boundary.";
        return Err(value.error("the pattern holds a backspace character", next_step));
    }
    Regex::new(pattern).map_err(|error| {
        let text = error.to_string();
        let cause = text
            .lines()
            .last()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        value.error(
            format_args!("the pattern is not a valid regular expression: {cause}"),
            "Mend it, or list plain words under `phrases`.",
        )
    })
}

/// The value as a table would hold it.
pub(crate) fn written(value: &Setting) -> String {
    let inline = |pairs: Vec<String>| match pairs.as_slice() {
        [] => "{}".to_owned(),
        _ => format!("{{ {} }}", pairs.join(", ")),
    };
    match value {
        Setting::Number(number) => number.to_string(),
        Setting::Flag(flag) => flag.to_string(),
        Setting::Text(text) => quoted(text),
        Setting::List(items) => quoted_list(items),
        Setting::Terms(terms) => inline(
            terms
                .iter()
                .map(|(from, to)| format!("{} = {}", quoted(from), quoted(to)))
                .collect(),
        ),
        Setting::PerKind(numbers) => inline(
            numbers
                .iter()
                .map(|(kind, number)| format!("{kind} = {number}"))
                .collect(),
        ),
    }
}
