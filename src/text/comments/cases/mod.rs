//! Readers for the constructs that a table row cannot describe.

pub(super) mod docstring;
pub(super) mod heredoc;
pub(super) mod javascript;
pub(super) mod literal;
pub(super) mod marker;
pub(super) mod markup;
pub(super) mod quote_like;
pub(super) mod shell;
pub(super) mod sql;
pub(super) mod yaml;
