//! Looking around a token, for the readers of source.

use aclsim_analyzer::lexer::{self, Token};

/// It bounds the work on brackets that never close.
const MOST_ARGUMENT_TOKENS: usize = 2000;

/// Empty beyond either end.
pub fn text_at<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

pub fn closing_parenthesis(tokens: &[Token], open: usize) -> Option<usize> {
    lexer::closing_parenthesis(&tokens[..tokens.len().min(open + MOST_ARGUMENT_TOKENS)], open)
}
