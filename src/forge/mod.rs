//! Text bound for a forge: `gh` and CI.
