//! Cuts an expression into names, numbers, strings and operators.

use anyhow::{Context, Result};

pub fn tokens(mut text: &str) -> Result<Vec<&str>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Ok(tokens) };
        // The length of the token, given which character ends it after which other.
        let until = |ends: &dyn Fn(char, char) -> bool| {
            text.chars()
                .zip(text.char_indices().skip(1))
                .find(|&(before, (_, c))| ends(before, c))
                .map(|(_, (at, _))| at)
        };
        let length = match first {
            '\'' => until(&|before, c| c == '\'' && before != '\\').context("a string is not closed")? + 1,
            '0'..='9' => {
                until(&|before, c| !(c.is_ascii_digit() || ".e".contains(c) || (before == 'e' && "+-".contains(c))))
                    .unwrap_or(text.len())
            }
            _ if first.is_alphabetic() || first == '_' => {
                until(&|_, c| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
            }
            _ if ["==", "!=", "<=", ">=", "//"].iter().any(|pair| text.starts_with(pair)) => 2,
            _ => first.len_utf8(),
        };
        tokens.push(&text[..length]);
        text = &text[length..];
    }
}
