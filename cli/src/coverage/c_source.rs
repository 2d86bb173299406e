//! The functions that C or C++ source names or defines. It works on tokens, so it needs no headers and no flags, and
//! it reads every branch of a conditional but `#if 0`.

use std::rc::Rc;

use aclsim_analyzer::lexer::{self, Kind, Token};

use super::macros::Macros;
use super::names::Likeness;
use super::survey::{Evidence, Place, Survey};
use super::tokens::{closing_parenthesis, text_at};

/// Any other word before a name is the end of its type.
const BEFORE_EXPRESSIONS: [&str; 9] = ["return", "else", "do", "case", "throw", "co_return", "not", "and", "or"];
const AFTER_PARAMETERS: [&str; 5] = ["const", "noexcept", "override", "final", "try"];
/// A wrapper is short, and braces may never close.
const MOST_BODY_TOKENS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// The file itself, `extern "C"`, or an unnamed namespace there: a function here takes the place of CANN's.
    Global,
    Namespace,
    /// Any other braces, or a macro's body.
    Block,
}

pub fn read(text: &str, file: &Rc<str>, survey: &mut Survey, macros: &mut Macros) {
    let mut scanner = Scanner { file, survey, macros };
    let mut code = Vec::new();
    // How deep inside `#if 0`.
    let mut disabled = 0usize;
    for token in lexer::tokens(text) {
        if token.kind == Kind::Directive {
            let mut words = lexer::directive_tokens(token.text);
            words.iter_mut().for_each(|word| word.line += token.line - 1);
            match (text_at(&words, 0), disabled) {
                ("if", 0) if words.len() == 2 && words[1].text == "0" => disabled = 1,
                ("define", 0) if words.len() > 1 => scanner.read_definition(&words[1..]),
                ("if" | "ifdef" | "ifndef", 1..) => disabled += 1,
                ("endif", 1..) | ("else" | "elif", 1) => disabled -= 1,
                _ => {}
            }
        } else if token.kind != Kind::Comment && disabled == 0 {
            code.push(token);
        }
    }
    scanner.read_code(&code, Scope::Global, &[]);
}

struct Scanner<'a, 'b> {
    file: &'a Rc<str>,
    survey: &'a mut Survey<'b>,
    macros: &'a mut Macros,
}

impl Scanner<'_, '_> {
    fn place(&self, token: &Token) -> Place {
        Place { file: self.file.clone(), line: Some(token.line) }
    }

    fn read_definition(&mut self, tokens: &[Token]) {
        let (name, (parameters, body)) = (tokens[0].text, self.macros.define(tokens));
        if self.survey.names.likeness(name) != Likeness::Unrelated && body.iter().all(|token| token.text != name) {
            self.survey.define(name, self.place(&tokens[0]));
        }
        self.read_code(body, Scope::Block, &parameters);
    }

    fn read_code(&mut self, tokens: &[Token], outermost: Scope, parameters: &[&str]) {
        let mut scopes = Vec::new();
        let mut is_initialiser = false;
        for (at, token) in tokens.iter().enumerate() {
            let scope = scopes.last().copied().unwrap_or(outermost);
            match (token.kind, token.text) {
                _ if parameters.contains(&token.text) => {}
                (_, "{") => scopes.push(scope_opened_after(&tokens[..at], scope)),
                (_, "}") => (_, is_initialiser) = (scopes.pop(), false),
                (_, "=" | ";") => is_initialiser = token.text == "=",
                (_, "__aicore__") => _ = self.survey.kernel_files.insert(self.file.to_string()),
                // The build writes an operator's two functions from its registration.
                (_, "OP_ADD") if text_at(tokens, at + 1) == "(" => {
                    for prefix in ["aclnn", "aclnnInner"] {
                        self.survey.define(&format!("{prefix}{}", text_at(tokens, at + 2)), self.place(token));
                    }
                }
                (Kind::Literal, _) => self.read_literal(tokens, at),
                (Kind::Word, word) if lexer::is_upper_case(word) => {
                    self.macros.note_use(tokens, at, parameters, self.place(token))
                }
                (Kind::Word, _) => self.read_word(tokens, at, if is_initialiser { Scope::Block } else { scope }),
                _ => {}
            }
        }
    }

    fn read_literal(&mut self, tokens: &[Token], at: usize) {
        let content = tokens[at].text.trim_matches('"');
        let mut statement = tokens[..at].iter().rev().take(12).take_while(|token| !matches!(token.text, ";" | "{"));
        let counts = match self.survey.names.likeness(content) {
            Likeness::Unrelated => false,
            Likeness::Plausible => statement.any(|token| token.text.to_lowercase().ends_with("dlsym")),
            Likeness::Known => true,
        };
        if counts {
            self.survey.mention(content, Evidence::Lookup, self.place(&tokens[at]));
        }
    }

    fn read_word(&mut self, tokens: &[Token], at: usize, scope: Scope) {
        let (word, place) = (tokens[at].text, self.place(&tokens[at]));
        let likeness = self.survey.names.likeness(word);
        let before = |count: usize| text_at(tokens, at.wrapping_sub(count));
        let next = text_at(tokens, at + 1);
        if likeness == Likeness::Unrelated || before(1) == "##" || next == "##" {
            return;
        }
        let is_type =
            |text: &str| text.bytes().next().is_some_and(lexer::is_word_byte) && !BEFORE_EXPRESSIONS.contains(&text);
        let follows_pointer = matches!(before(1), "*" | "&") && (is_type(before(2)) || matches!(before(2), "*" | ">"));
        let is_member = matches!(before(1), "." | "->") || before(1) == "::" && is_type(before(2));
        // Inside a function, `a * f(x)` is a product.
        let is_declared = is_type(before(1)) || follows_pointer && (scope != Scope::Block || next != "(");

        if let Some(body) = body_of(tokens, at) {
            let is_overload = body.windows(2).any(|pair| (pair[0].text, pair[1].text) == (word, "("));
            if scope == Scope::Global && !is_member && !is_overload && !matches!(before(1), ":" | ",") {
                self.survey.define(word, place);
            } else {
                self.survey.note_lookalike(word);
            }
        } else if is_declared {
            // A prototype neither needs the function nor gives it.
            if next != "(" {
                self.survey.note_lookalike(word);
            }
        } else if likeness == Likeness::Known || next == "(" && !is_member && !is_pointer_type(&tokens[at + 1..]) {
            self.survey.mention(word, Evidence::Source, place);
        }
    }
}

fn scope_opened_after(before: &[Token], outer: Scope) -> Scope {
    let mut head = before.iter().rev().take_while(|token| token.kind == Kind::Word || token.text == "::").take(16);
    match before.last().map(|token| token.text) {
        Some("\"C\"") => Scope::Global,
        Some("namespace") => outer,
        _ if head.any(|token| token.text == "namespace") => Scope::Namespace,
        _ => Scope::Block,
    }
}

/// The tokens between the braces, if a function's definition has its name here.
fn body_of<'a, 'b>(tokens: &'a [Token<'b>], name: usize) -> Option<&'a [Token<'b>]> {
    let rest = &tokens[closing_parenthesis(tokens, name + 1)? + 1..];
    let open = rest.iter().position(|it| !AFTER_PARAMETERS.contains(&it.text)).filter(|&at| rest[at].text == "{")?;
    let mut depth = 0;
    let body = rest[open..].iter().take(MOST_BODY_TOKENS).take_while(|token| {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        depth > 0
    });
    Some(&rest[open..][..body.count()])
}

/// `(*name)(` or `(*)(`, after which the word before is a result type.
fn is_pointer_type(tokens: &[Token]) -> bool {
    text_at(tokens, 1) == "*" && [2, 3].iter().any(|&at| (text_at(tokens, at), text_at(tokens, at + 1)) == (")", "("))
}
