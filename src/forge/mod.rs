//! Text on its way to a forge: `gh` command lines, CI events and safe fixes.

pub(crate) mod ci;
pub(crate) mod fix;
pub(crate) mod gh;
pub(crate) mod input;
