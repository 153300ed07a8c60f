mod classes;
mod detection;
mod hard_cases;
mod oracle;
mod properties;

use super::{Comment, Language};
use crate::text::format::Format;

fn language(name: &str) -> &'static Language {
    match Format::named(name) {
        Some(Format::Code(language)) => language,
        other => panic!("{name} is {other:?}"),
    }
}

fn runs(name: &str, source: &str) -> Vec<Comment> {
    super::runs(source, language(name))
}
