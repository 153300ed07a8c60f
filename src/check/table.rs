//! Finds the decisions table in force.
