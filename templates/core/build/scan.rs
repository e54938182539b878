//! Reads a release from a header or a variable.
//!
//! These work on bytes, since `str`'s splitting and parsing would double the time that every user
//! waits for the build script to compile.

use super::release::Release;

/// The number that `header` first defines the macro `name` as.
pub fn defined_number(header: &[u8], name: &str) -> Option<u32> {
    let mut rest = if let [0xef, 0xbb, 0xbf, rest @ ..] = header { rest } else { header };
    while !rest.is_empty() {
        if let Some(number) = definition(rest, name) {
            return Some(number);
        }
        while let [byte, tail @ ..] = rest {
            rest = tail;
            if *byte == b'\n' {
                break;
            }
        }
    }
    None
}

/// Reads `12.2` or `12.2.140`.
pub fn release(text: &str) -> Option<Release> {
    let Some((major, [b'.', rest @ ..])) = number(text.as_bytes()) else { return None };
    match number(rest) {
        Some((minor, [])) => Some(Release::new(major, minor)),
        Some((minor, [b'.', patch @ ..])) if matches!(number(patch), Some((_, []))) => {
            Some(Release::new(major, minor))
        }
        _ => None,
    }
}

/// The number, if `text` starts with a line that defines `name` as one.
fn definition(text: &[u8], name: &str) -> Option<u32> {
    let [b'#', rest @ ..] = after_blanks(text) else { return None };
    match number(after_word(after_word(after_blanks(rest), "define")?, name)?) {
        Some((number, [] | [b' ' | b'\t' | b'\r' | b'\n', ..])) => Some(number),
        _ => None,
    }
}

/// What follows `word` and the blanks after it, if `text` starts with those.
fn after_word<'a>(mut text: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let mut word = word.as_bytes();
    loop {
        match (word, text) {
            ([], [b' ' | b'\t', ..]) => return Some(after_blanks(text)),
            ([a, more @ ..], [b, rest @ ..]) if *a == *b => (word, text) = (more, rest),
            _ => return None,
        }
    }
}

fn after_blanks(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] = text {
        text = rest;
    }
    text
}

/// The number that `text` starts with, and what follows it. Nine digits are read at most.
fn number(mut text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut value, mut digits) = (0, 0);
    while let ([digit @ b'0'..=b'9', rest @ ..], 0..=8) = (text, digits) {
        (value, digits, text) = (value * 10 + (*digit - b'0') as u32, digits + 1, rest);
    }
    if digits > 0 { Some((value, text)) } else { None }
}
