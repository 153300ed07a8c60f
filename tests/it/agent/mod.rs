//! Hooks for coding agents, and the pending list.
