//! The judge: text, a kind and plain facts in, findings out.
