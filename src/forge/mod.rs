//! Text on its way to a forge: `gh` command lines, CI events and safe fixes.

pub(crate) mod gh;
