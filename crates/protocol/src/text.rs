//! The wording of messages, and users' text in them.

use std::ffi::OsStr;
use std::fmt::{self, Write};

const LONGEST_EXCERPT: usize = 200;

/// The start of the text in quotes, with its length if there is more.
pub fn excerpt(text: impl AsRef<OsStr>) -> String {
    let bytes = text.as_ref().as_encoded_bytes();
    // No character takes more than four bytes.
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * (LONGEST_EXCERPT + 1))]);
    match start.char_indices().nth(LONGEST_EXCERPT) {
        Some((end, _)) => format!("{:?}... ({} bytes)", &start[..end], bytes.len()),
        None => format!("{start:?}"),
    }
}

/// Such as `1 error` or `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Shows its content on one line, with escapes for the characters that a terminal would obey.
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|character| {
            let turns_text_round = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if character.is_control() || turns_text_round {
                write!(out, "{}", character.escape_default())
            } else {
                out.write_char(character)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_between_characters() {
        assert_eq!(excerpt("a\x1b\"b"), r#""a\u{1b}\"b""#);
        assert_eq!(excerpt("表".repeat(200)), format!("\"{}\"", "表".repeat(200)));
        assert_eq!(excerpt("😀".repeat(1000)), format!("\"{}\"... (4000 bytes)", "😀".repeat(200)));
    }

    #[test]
    fn only_control_characters_are_escaped() {
        let shown = Printable("表\\\"\x1b[2J\n\x7f\u{9b}\u{202e}").to_string();
        assert_eq!(shown, r#"表\"\u{1b}[2J\n\u{7f}\u{9b}\u{202e}"#);
    }
}
