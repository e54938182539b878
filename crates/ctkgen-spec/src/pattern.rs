//! Patterns over names.

use std::fmt;

use serde::Deserialize;

/// A name in which `*` stands for any run of characters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Pattern(String);

impl Pattern {
    /// Whether the pattern covers the whole of `name`.
    pub fn matches(&self, name: &str) -> bool {
        // Most names differ from most patterns in their first letter.
        if self
            .0
            .bytes()
            .next()
            .is_some_and(|first| first != b'*' && !name.as_bytes().starts_with(&[first]))
        {
            return false;
        }
        let mut pieces = self.0.split('*');
        let Some(rest) = pieces.next().and_then(|first| name.strip_prefix(first)) else {
            return false;
        };
        let Some(last) = pieces.next_back() else { return rest.is_empty() };
        pieces
            .try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
            .is_some_and(|rest| rest.ends_with(last))
    }
}

impl From<&str> for Pattern {
    fn from(text: &str) -> Self {
        Pattern(text.into())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_covers_any_run_and_nothing_else_is_special() {
        let matches = |pattern: &str, name| Pattern::from(pattern).matches(name);
        assert!(matches("__*", "__") && matches("*lags*", "xFlags_enum") && matches("a", "a"));
        assert!(!matches("a", "ab") && !matches("ab*ba", "aba") && !matches("*a*b", "ba"));
    }
}
