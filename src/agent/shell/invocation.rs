//! Finds the program among a command's words, past assignments and wrappers such as `env`.

use super::word;

/// Programs that start their arguments as a command, with their options that take a value.
const WRAPPERS: [(&str, &[&str]); 9] = [
    ("builtin", &[]),
    ("command", &[]),
    ("env", &["-u", "--unset"]),
    ("exec", &["-a"]),
    ("nice", &["-n"]),
    ("nohup", &[]),
    ("sudo", &["-u", "-g"]),
    ("time", &["-f", "-o"]),
    ("timeout", &["-k", "-s"]),
];

pub(super) fn is_option(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-')
}

/// The two sides of `NAME=value`. The name keeps the plus of `NAME+=value`.
pub(super) fn assignment(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once('=')?;
    word::is_name(name.trim_end_matches('+')).then_some((name, value))
}

pub(super) fn program_name(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.strip_suffix(".exe").unwrap_or(name)
}

/// The command without the assignments and wrappers before it.
pub(super) fn innermost(mut words: &[String]) -> &[String] {
    let mut wrapper: Option<&[&str]> = None;
    while let Some((word, rest)) = words.split_first() {
        let is_setting = is_option(word) || word.starts_with(|c: char| c.is_ascii_digit());
        if let Some((_, options)) = WRAPPERS.iter().find(|row| row.0 == program_name(word)) {
            wrapper = Some(options);
        } else if wrapper.is_some_and(|options| options.contains(&word.as_str())) {
            words = rest.get(1..).unwrap_or_default();
            continue;
        } else if assignment(word).is_none() && !(wrapper.is_some() && is_setting) {
            break;
        }
        words = rest;
    }
    words
}
