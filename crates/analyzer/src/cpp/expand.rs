//! Macro expansion that keeps line numbers: an expansion stands on the line where its use begins.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::directives::{Directives, Macro, Reader};
use super::lexer::{self, Kind, closing_parenthesis, is_upper_case, split_arguments};
use super::source::SourceFile;

pub const MAX_NESTING: usize = 256;
const MAX_EXPANDED_TOKENS: usize = 1_000_000;

/// The variable that a registration macro is made to initialise, so that it parses as an expression.
pub const REGISTRATION: &str = "__registration";

/// How a `<` that compares is spelled for the grammar, which would read `a < 0 || a >= n` as the template
/// `a<0 || a>` being assigned `n`. The tab tells it from a real `<=`.
pub const LESS_THAN: &str = "<=\t";

#[derive(Clone)]
struct Piece<'a> {
    text: Cow<'a, str>,
    line: u32,
}

impl AsRef<str> for Piece<'_> {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

pub fn preprocess(file: &SourceFile, toolkit: &Directives, headers: &[Arc<Directives>]) -> Result<String> {
    let all = std::iter::once(toolkit).chain(headers.iter().rev().map(|header| &**header));
    let included = all.flat_map(|header| &header.macros).map(|(name, body)| (name.as_str(), body)).collect();
    let mut expander = Expander { file, included, reader: Reader::default(), active: Vec::new(), produced: 0 };
    let (mut pending, mut expanded, mut depth) = (Vec::new(), Vec::new(), 0usize);
    let mut parentheses = 0i32;
    for token in lexer::tokens(&file.text) {
        match token.kind {
            Kind::Comment => {}
            Kind::Directive => {
                // A directive inside a macro's arguments must not cut the call in two.
                if parentheses <= 0 {
                    expander.expand(&std::mem::take(&mut pending), &mut expanded)?;
                }
                expander.reader.apply(&token, &expander.included);
            }
            _ if expander.reader.is_active() => {
                match token.text {
                    "(" | "{" | "[" => depth += 1,
                    ")" | "}" | "]" => depth = depth.saturating_sub(1),
                    _ => {}
                }
                parentheses += i32::from(token.text == "(") - i32::from(token.text == ")");
                if depth > MAX_NESTING {
                    bail!(
                        "{}:{}: brackets nest deeper than the {MAX_NESTING} allowed",
                        file.path.display(),
                        token.line
                    );
                }
                pending.push(Piece { text: token.text.into(), line: token.line });
            }
            _ => {}
        }
    }
    expander.expand(&pending, &mut expanded)?;
    Ok(lay_out(&expanded))
}

fn lay_out(pieces: &[Piece]) -> String {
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

struct Expander<'a> {
    file: &'a SourceFile,
    included: HashMap<&'a str, &'a Macro>,
    reader: Reader,
    /// The macros being expanded, which do not expand again.
    active: Vec<String>,
    produced: usize,
}

impl<'a> Expander<'a> {
    fn find(&self, name: &str) -> Option<&Macro> {
        self.reader.find(name, &self.included).filter(|_| !self.active.iter().any(|active| active == name))
    }

    fn expand(&mut self, input: &[Piece<'a>], out: &mut Vec<Piece<'a>>) -> Result<()> {
        let mut at = 0;
        while let Some(piece) = input.get(at) {
            if let Some((next, replacement)) = respell(input, at) {
                out.extend(replacement.map(|text| Piece { text: text.into(), line: piece.line }));
                at = next;
                continue;
            }
            let is_word = piece.text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
            at = match if is_word { self.expand_word(input, at, out)? } else { None } {
                Some(next) => next,
                None => {
                    out.push(piece.clone());
                    at + 1
                }
            };
        }
        Ok(())
    }

    /// Expands the word at `at` if it is a macro, and returns where to go on.
    fn expand_word(&mut self, input: &[Piece<'a>], at: usize, out: &mut Vec<Piece<'a>>) -> Result<Option<usize>> {
        let (name, line) = (&*input[at].text, input[at].line);
        let fixed = |text: &'static str| Piece { text: text.into(), line };
        if !is_upper_case(name) && self.find(name).is_none() {
            return Ok(None);
        }
        let close = closing_parenthesis(input, at + 1);
        if let Some(close) = close {
            if is_registration(name) && !self.active.iter().any(|active| active == REGISTRATION) {
                let end = chain_end(input, close);
                out.extend([fixed("auto"), fixed(REGISTRATION), fixed("="), input[at].clone()]);
                self.expand_within(REGISTRATION, &input[at + 1..end], out)?;
                out.push(fixed(";"));
                return Ok(Some(end));
            }
            if name == "REG_OP" {
                return Ok(Some(chain_end(input, close)));
            }
            if let Some(replacement) = replacement_for_log(name) {
                out.push(fixed(replacement));
                // Some of these bring their own semicolon.
                if input.get(close + 1).is_some_and(|next| !matches!(&*next.text, ";" | "," | ")" | ":")) {
                    out.push(fixed(";"));
                }
                return Ok(Some(close + 1));
            }
        }
        let (body, next) = match (self.find(name), close) {
            (Some(found), _) if found.params.is_none() => (substitute(found, &[], line), at + 1),
            (Some(found), Some(close)) => (substitute(found, &input[at + 2..close], line), close + 1),
            (None, Some(close)) if takes_a_statement(&input[at + 2..close]) => {
                // Which way an unknown check points is unknown, so only the effects of its condition are kept.
                let condition = split_arguments(&input[at + 2..close])[0];
                let body = [&[fixed("__unknown_check"), fixed("(")], condition, &[fixed(")"), fixed(";")]].concat();
                (body, close + 1)
            }
            _ => return Ok(None),
        };
        self.produced += body.len() + 1;
        if self.produced > MAX_EXPANDED_TOKENS || self.active.len() > MAX_NESTING {
            bail!(
                "{}:{line}: macro {name} expands past the limit of {MAX_EXPANDED_TOKENS} tokens or {MAX_NESTING} levels",
                self.file.path.display()
            );
        }
        self.expand_within(name, &body, out)?;
        Ok(Some(next))
    }

    fn expand_within(&mut self, name: &str, body: &[Piece<'a>], out: &mut Vec<Piece<'a>>) -> Result<()> {
        self.active.push(name.to_owned());
        let result = self.expand(body, out);
        self.active.pop();
        result
    }
}

fn substitute<'a>(definition: &Macro, arguments: &[Piece<'a>], line: u32) -> Vec<Piece<'a>> {
    let params = definition.params.as_deref().unwrap_or_default();
    let mut values = split_arguments(arguments);
    if definition.variadic && values.len() > params.len() {
        let start: usize = values[..params.len() - 1].iter().map(|value| value.len() + 1).sum();
        values[params.len() - 1] = &arguments[start..];
    }
    let mut out: Vec<Piece> = Vec::new();
    let mut previous = "";
    for token in &definition.body {
        let argument = params.iter().position(|param| param == token).map(|at| values.get(at).copied().unwrap_or(&[]));
        let mut texts: Vec<Cow<str>> = match argument {
            _ if token == "#" || token == "##" => Vec::new(),
            Some(value) if previous == "#" => {
                vec![format!("{:?}", value.iter().map(Piece::as_ref).collect::<String>()).into()]
            }
            Some(value) => value.iter().map(|piece| piece.text.clone()).collect(),
            None => vec![token.clone().into()],
        };
        match out.last_mut().filter(|_| previous == "##") {
            Some(last) if last.text == "," && texts.is_empty() => drop(out.pop()),
            Some(last) if last.text != "," && !texts.is_empty() => last.text.to_mut().push_str(&texts.remove(0)),
            _ => {}
        }
        out.extend(texts.into_iter().map(|text| Piece { text, line }));
        previous = token;
    }
    out
}

/// Valid C++ that the grammar does not take everywhere: where it ends, and what to write for it.
fn respell(input: &[Piece], at: usize) -> Option<(usize, Option<&'static str>)> {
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

/// Where `MACRO(...).Method(...).Method<T>(...)` ends, given the macro's closing parenthesis.
fn chain_end(input: &[Piece], mut close: usize) -> usize {
    while input.get(close + 1).is_some_and(|piece| piece.text == ".") {
        let open = (close + 1..input.len()).find(|&at| input[at].text == "(");
        match open.and_then(|open| closing_parenthesis(input, open)) {
            Some(next) => close = next,
            None => break,
        }
    }
    close + 1
}

fn is_registration(name: &str) -> bool {
    matches!(name, "OP_ADD" | "IMPL_OP" | "IMPL_OP_INFERSHAPE" | "IMPL_OP_OPTILING") || registers_tiling_class(name)
}

pub fn registers_tiling_class(name: &str) -> bool {
    name.contains("REGISTER") && name.contains("TILING_TEMPLATE")
}

/// Whether the macro does nothing but report an error.
pub fn is_error_log(name: &str) -> bool {
    let logs = ["LOGE", "LOG_E", "ERR_REPORT", "ERROR_LOG", "INNER_ERR"].iter().any(|part| name.contains(part));
    logs && is_upper_case(name) && !is_conditional(name)
}

fn is_conditional(name: &str) -> bool {
    name.split('_').any(|word| matches!(word, "IF" | "CHECK" | "RETURN"))
}

fn replacement_for_log(name: &str) -> Option<&'static str> {
    const CHATTER: [&str; 10] =
        ["LOGD", "LOGI", "LOGW", "LOG_D", "LOG_I", "LOG_W", "DEBUG_LOG", "L2_DFX", "L0_DFX", "ASCENDC_TPL_"];
    if is_error_log(name) {
        return Some("__error()");
    }
    let chatters = name.match_indices("LOGI").all(|(at, _)| !name[at..].starts_with("LOGIC"))
        && CHATTER.iter().any(|part| name.contains(part));
    (chatters && !is_conditional(name)).then_some(if name.starts_with("ASCENDC") { "" } else { "0" })
}

fn takes_a_statement(arguments: &[Piece]) -> bool {
    split_arguments(arguments).iter().skip(1).any(|value| value.first().is_some_and(|piece| piece.text == "return"))
}
