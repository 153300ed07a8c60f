//! The facts about a change that reach the judge.
