//! The number that stands for a word in the catalogue's tables. The build script shares this file.

/// The 64-bit FNV-1a hash of a lower-case word.
pub(crate) fn key(word: &str) -> u64 {
    word.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
