//! Git hooks, receipts and outside checkers.
