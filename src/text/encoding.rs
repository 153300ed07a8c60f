//! Reads bytes as people save them, and writes edits back in the same encoding.

use std::borrow::Cow;

use super::Span;

/// As far as git looks for a NUL.
const SNIFFED_BYTES: usize = 8000;

/// A replacement for part of a decoded text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Span,
    pub replacement: String,
}

#[derive(Clone, Copy)]
enum Encoding {
    /// A byte that is not UTF-8 reads as Windows-1252, which covers Latin-1.
    Utf8,
    Utf16 {
        big_endian: bool,
    },
}

/// The encoding, and the length of its byte order mark.
fn sniff(bytes: &[u8]) -> (Encoding, usize) {
    match bytes {
        [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
        [0xff, 0xfe, ..] => (Encoding::Utf16 { big_endian: false }, 2),
        [0xfe, 0xff, ..] => (Encoding::Utf16 { big_endian: true }, 2),
        _ => (Encoding::Utf8, 0),
    }
}

/// Whether the start of the text holds a NUL character.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    match sniff(bytes).0 {
        Encoding::Utf8 => memchr::memchr(0, head).is_some(),
        Encoding::Utf16 { .. } => head.chunks_exact(2).any(|unit| unit == [0, 0]),
    }
}

/// Any bytes as text, without a byte order mark and with line feeds for line ends.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return normalize(text);
    }
    let mut text = String::with_capacity(bytes.len());
    read(bytes, |character, _| text.push(character));
    Cow::Owned(text)
}

/// What [`decode`] does, for a text that is already a string.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut clean = text.replace("\r\n", "\n");
    if !text.contains('\n') {
        clean = clean.replace('\r', "\n");
    }
    Cow::Owned(clean)
}

/// Applies edits, whose spans refer to `decode(original)`, and leaves every other byte alone.
///
/// An edit that overlaps an earlier one is dropped.
pub(crate) fn splice(original: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut sorted: Vec<&Edit> = edits.iter().collect();
    sorted.sort_by_key(|edit| edit.span);
    sorted.dedup_by(|next, kept| next.span.start < kept.span.end);

    let mut wanted = sorted
        .iter()
        .flat_map(|edit| [edit.span.start, edit.span.end])
        .peekable();
    let mut cuts = Vec::with_capacity(sorted.len() * 2);
    let mut decoded = 0;
    let line_end = read(original, |character, offset| {
        while wanted.next_if(|&cut| cut <= decoded).is_some() {
            cuts.push(offset);
        }
        decoded += character.len_utf8();
    });
    cuts.resize(sorted.len() * 2, original.len());

    let mut result = Vec::with_capacity(original.len());
    let mut copied = 0;
    for (edit, cut) in sorted.iter().zip(cuts.chunks_exact(2)) {
        result.extend_from_slice(&original[copied..cut[0]]);
        encode(
            &edit.replacement.replace('\n', line_end),
            original,
            &mut result,
        );
        copied = cut[1];
    }
    result.extend_from_slice(&original[copied..]);
    result
}

fn encode(text: &str, original: &[u8], into: &mut Vec<u8>) {
    match sniff(original).0 {
        Encoding::Utf16 { big_endian: true } => {
            into.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
        }
        Encoding::Utf16 { big_endian: false } => {
            into.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
        }
        Encoding::Utf8 if text.is_ascii() || str::from_utf8(original).is_ok() => {
            into.extend(text.bytes())
        }
        Encoding::Utf8 => match encoding_rs::WINDOWS_1252.encode(text) {
            (bytes, _, false) => into.extend(bytes.iter()),
            (_, _, true) => into.extend(text.bytes()),
        },
    }
}

/// Visits each character of the decoded text with its offset in `bytes`. Returns the line end in use.
///
/// A lone carriage return ends a line only in a text with no line feed, so line numbers match git's.
fn read(bytes: &[u8], mut visit: impl FnMut(char, usize)) -> &'static str {
    let only_returns = memchr::memchr(b'\n', bytes).is_none();
    let mut line_end = "\n";
    let mut held_return = None;
    characters(bytes, |character, offset| {
        match (held_return.take(), character) {
            (Some(start), '\n') => {
                line_end = "\r\n";
                visit('\n', start);
            }
            (_, '\r') if only_returns => {
                line_end = "\r";
                visit('\n', offset);
            }
            (held, _) => {
                if let Some(start) = held {
                    visit('\r', start);
                }
                match character {
                    '\r' => held_return = Some(offset),
                    _ => visit(character, offset),
                }
            }
        }
    });
    if let Some(start) = held_return {
        visit('\r', start);
    }
    line_end
}

fn characters(bytes: &[u8], mut visit: impl FnMut(char, usize)) {
    let (encoding, mut offset) = sniff(bytes);
    let body = &bytes[offset..];
    let mut step = |character, width| {
        visit(character, offset);
        offset += width;
    };
    match encoding {
        Encoding::Utf8 => body.utf8_chunks().for_each(|chunk| {
            chunk
                .valid()
                .chars()
                .for_each(|valid| step(valid, valid.len_utf8()));
            let (stray, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
            stray.chars().for_each(|stray| step(stray, 1));
        }),
        Encoding::Utf16 { big_endian } => {
            let unit = if big_endian {
                u16::from_be_bytes
            } else {
                u16::from_le_bytes
            };
            let units = body.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
            for decoded in char::decode_utf16(units) {
                let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
                step(character, character.len_utf16() * 2);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str) -> Vec<u8> {
        "\u{feff}"
            .encode_utf16()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect()
    }

    #[test]
    fn every_encoding_reads_like_clean_utf8() {
        let saved: [&[u8]; 4] = [
            b"\xef\xbb\xbfcaf\xc3\xa9\r\nx",
            b"caf\xe9\r\nx",
            b"caf\xe9\rx",
            &utf16("caf\u{e9}\r\nx"),
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), "caf\u{e9}\nx");
            assert!(!is_binary(bytes));
        }
        assert!(is_binary(b"a\0b"));
    }

    #[test]
    fn a_splice_keeps_the_encoding_and_the_line_ends() {
        let edit = [Edit {
            span: Span::new(6, 7),
            replacement: "y\n\u{e9}".into(),
        }];
        assert_eq!(splice(b"caf\xe9\r\nx!", &edit), b"caf\xe9\r\ny\r\n\xe9!");
        assert_eq!(
            splice(&utf16("caf\u{e9}\r\nx!"), &edit),
            utf16("caf\u{e9}\r\ny\r\n\u{e9}!")
        );
    }

    #[test]
    fn the_fast_path_decodes_as_the_offset_walk_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let parts = ["\r", "\n", "a", "\u{e9}", "\u{feff}"];
            let text: String = (0..8).map(|_| parts[random.usize(..parts.len())]).collect();
            let mut walked = String::new();
            read(text.as_bytes(), |character, _| walked.push(character));
            assert_eq!(decode(text.as_bytes()), walked, "{text:?}");
        }
    }
}
