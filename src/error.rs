//! The one error type: what went wrong, and what to do about it.

use std::fmt;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure of the run itself, with the step that mends it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The thing that failed, and why.
    pub problem: String,
    /// What the user can do next.
    pub next_step: String,
}

impl Error {
    pub(crate) fn new(problem: impl Into<String>, next_step: impl Into<String>) -> Self {
        Self {
            problem: problem.into(),
            next_step: next_step.into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.problem, self.next_step)
    }
}

impl std::error::Error for Error {}

/// Turns another library's failure into an [`Error`].
pub(crate) trait Explain<T> {
    /// The problem reads `{what}: {cause}`. `what` is rendered only on failure.
    fn explain(self, what: impl fmt::Display, next_step: &str) -> Result<T>;
}

impl<T, E: fmt::Display> Explain<T> for Result<T, E> {
    fn explain(self, what: impl fmt::Display, next_step: &str) -> Result<T> {
        self.map_err(|cause| Error::new(format!("{what}: {cause}"), next_step))
    }
}
