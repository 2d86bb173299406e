//! Writes tokens out again, in a form that the grammar reads as it is meant.

use std::borrow::Cow;

use super::lexer::closing_parenthesis;

/// How a `<` that compares is spelled for the grammar, which would read `a < 0 || a >= n` as the template
/// `a<0 || a>` being assigned `n`. The tab tells it from a real `<=`.
pub const LESS_THAN: &str = "<=\t";

#[derive(Clone)]
pub struct Piece<'a> {
    pub text: Cow<'a, str>,
    pub line: u32,
}

impl AsRef<str> for Piece<'_> {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

pub fn lay_out(pieces: &[Piece]) -> String {
    let (mut text, mut line) = (String::with_capacity(pieces.len() * 6), 1);
    for (at, piece) in pieces.iter().enumerate() {
        text.extend((line..piece.line).map(|_| '\n'));
        line = line.max(piece.line);
        if piece.text == "<" && is_comparison(&pieces[..at], &pieces[at + 1..]) {
            text.push_str(LESS_THAN);
            continue;
        }
        // Only a string can span lines, and no rule depends on the line breaks in one.
        text.extend(piece.text.split(['\r', '\n']).map(|part| part.trim_end_matches('\\')));
        text.push(' ');
    }
    text
}

/// Whether a `<` is followed by a logical operator before any `>` that could close a template's arguments.
fn is_comparison(before: &[Piece], after: &[Piece]) -> bool {
    if before
        .last()
        .is_some_and(|name| ["enable_if", "conditional", "template"].iter().any(|start| name.text.starts_with(start)))
    {
        return false;
    }
    let (mut brackets, mut angles) = (0, 0);
    for pair in after.windows(2).take(256) {
        match (&*pair[0].text, brackets) {
            (";" | "{", _) | (")" | "]", 0) => return false,
            ("(" | "[", _) => brackets += 1,
            (")" | "]", _) => brackets -= 1,
            ("<", 0) => angles += 1,
            (">", 0) if angles > 0 => angles -= 1,
            (">" | ">>", 0) => return false,
            // `T&&` is a type.
            ("||" | "&&" | "?", 0) if !matches!(&*pair[1].text, ">" | ">>" | "," | "...") => return true,
            _ => {}
        }
    }
    false
}

/// Valid C++ that the grammar does not take everywhere: where it ends, and what to write for it.
pub fn respell(input: &[Piece], at: usize) -> Option<(usize, Option<&'static str>)> {
    let text = |at: usize| input.get(at).map_or("", Piece::as_ref);
    match (text(at.wrapping_sub(1)), text(at), text(at + 1)) {
        (_, "[", "[") if (text(at + 3), text(at + 4)) == ("]", "]") => Some((at + 5, None)),
        ("->" | ".", "operator", "[") => Some((at + 3, Some("at"))),
        // A statement expression that stands as a statement is a block.
        ("" | ";" | "{" | "}", "(", "{")
            if closing_parenthesis(input, at).is_some_and(|close| ends_statement_expression(input, close)) =>
        {
            Some((at + 1, None))
        }
        ("}", ")", "" | ";") if ends_statement_expression(input, at) => Some((at + 1, None)),
        ("->", "enum", _) => Some((at + 1, None)),
        _ => None,
    }
}

/// Whether the `)` at `close` ends a statement of the form `({ ... })`.
fn ends_statement_expression(input: &[Piece], close: usize) -> bool {
    let text = |at: usize| input.get(at).map_or("", Piece::as_ref);
    let mut depth = 0;
    let is_opening = |&at: &usize| {
        depth += i32::from(text(at) == ")") - i32::from(text(at) == "(");
        depth == 0
    };
    matches!((text(close.wrapping_sub(2)), text(close.wrapping_sub(1)), text(close + 1)), (";" | "}", "}", "" | ";"))
        && (0..=close)
            .rev()
            .find(is_opening)
            .is_some_and(|open| text(open + 1) == "{" && matches!(text(open.wrapping_sub(1)), "" | ";" | "{" | "}"))
}
