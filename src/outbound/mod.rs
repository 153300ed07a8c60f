//! Prepares model-written text that a bot is about to post.

mod style;

pub use style::{Field, Style};
