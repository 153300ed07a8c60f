//! Lists of names, written as one string so that they read at a glance.

/// Whether a space-separated list holds `word`, in any case.
pub(crate) fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace()
        .any(|known| known.eq_ignore_ascii_case(word))
}
