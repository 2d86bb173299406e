//! The checks of a file, quoted exactly as they are written.

use super::lexer::{Kind, Token, closing_parenthesis, code_tokens, is_upper_case, split_arguments};
use super::macro_names::is_error_log;

pub struct Check<'a> {
    pub line: u32,
    pub text: &'a str,
}

impl Check<'_> {
    /// On one line, up to the argument that logs or is a message.
    pub fn without_message(&self) -> String {
        let tokens = code_tokens(self.text);
        let arguments = split_arguments(&tokens[2..tokens.len() - 1]);
        let is_message = |argument: &&&[Token]| {
            argument.first().is_some_and(|first| {
                is_error_log(first.text) || first.text.contains("LOG") || first.text.starts_with('"')
            })
        };
        let message = arguments.iter().skip(1).find(is_message).map(|argument| argument[0].offset);
        let kept = message.map_or(self.text.to_owned(), |start| format!("{}...)", &self.text[..start]));
        kept.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }
}

/// Each use of an upper-case macro with `CHECK` in its name, and each `if` whose block opens by logging an error.
pub fn checks(text: &str) -> Vec<Check<'_>> {
    let tokens = code_tokens(text);
    let quote = |at: usize| {
        let token = &tokens[at];
        let is_macro = token.kind == Kind::Word
            && is_upper_case(token.text)
            && (token.text.contains("CHECK") || token.text.ends_with("LOGE_IF") || token.text.ends_with("ERR_IF"));
        if !is_macro && token.text != "if" {
            return None;
        }
        let close = closing_parenthesis(&tokens, at + 1)?;
        let opens_with_error = || {
            let first = tokens[close + 1..].iter().find(|token| token.text != "{");
            first.is_some_and(|token| is_error_log(token.text))
        };
        (is_macro || opens_with_error())
            .then(|| Check { line: token.line, text: &text[token.offset..=tokens[close].offset] })
    };
    (0..tokens.len()).filter_map(quote).collect()
}
