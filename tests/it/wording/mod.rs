//! Rules on wording and tone.
