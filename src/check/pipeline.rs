//! Takes one text from the judge to its verdict.
