//! Looking around a token, for the readers of source.

use aclsim_analyzer::lexer::Token;

/// Empty beyond either end.
pub fn text_at<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}
