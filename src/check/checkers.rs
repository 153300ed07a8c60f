//! Runs the table's outside checkers.
