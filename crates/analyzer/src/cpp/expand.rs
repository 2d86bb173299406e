//! Macro expansion that keeps line numbers: an expansion stands on the line where its use begins.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::directives::{Directives, Macro, Reader};
use super::lexer::{self, Kind, closing_parenthesis, is_upper_case, split_arguments};
use super::macro_names::{is_registration, replacement_for_log};
use super::source::SourceFile;
use super::spelling::{Piece, lay_out, respell};

const MAX_NESTING: usize = 256;
const MAX_EXPANDED_TOKENS: usize = 1_000_000;

/// The variable that a registration macro is made to initialise, so that it parses as an expression.
pub const REGISTRATION: &str = "__registration";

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

fn takes_a_statement(arguments: &[Piece]) -> bool {
    split_arguments(arguments).iter().skip(1).any(|value| value.first().is_some_and(|piece| piece.text == "return"))
}
