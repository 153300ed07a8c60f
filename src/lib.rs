//! Keeps the writing in a change short, plain and honest.
//!
//! Three modules are public: [`judge`] finds faults in a text, [`policy`] reads a repository's
//! decisions table, and [`outbound`] prepares text that a bot is about to post.
//!
//! Imports point down this list only:
//!
//! | Module | Job |
//! |---|---|
//! | `cli` | A file per command: arguments in, exit code out |
//! | `agent` | Hooks for coding agents |
//! | `hooks`, `forge` | Git hooks; `gh` and CI |
//! | `check` | The one pipeline: gather texts and facts, judge, exempt, grade |
//! | `policy`, `output` | The decisions table; text, JSON, SARIF and the rest |
//! | `outbound` | Scrub, clip and compose |
//! | `git`, `store` | The only user of gix; state on disk |
//! | `judge` | The catalogue, the rules and the grade. Pure |
//! | `text` | Bytes to passages with source offsets. Pure |

mod agent;
mod check;
mod cli;
mod error;
mod forge;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzz;
mod git;
mod hooks;
pub mod judge;
pub mod outbound;
mod output;
pub mod policy;
mod store;
mod text;

#[doc(hidden)]
pub use cli::main;
pub use error::Error;
