//! `#include`, `#define` and conditional compilation.

use std::collections::HashMap;

use super::lexer::{self, Kind, Token};
use super::source::SourceFile;

#[derive(Debug, Clone)]
pub struct Macro {
    /// `None` for a macro that takes no parentheses.
    pub params: Option<Vec<String>>,
    /// Whether the last parameter takes all remaining arguments.
    pub variadic: bool,
    pub body: Vec<String>,
}

/// What a file offers to those that include it.
#[derive(Debug, Default)]
pub struct Directives {
    /// Each included name with its line.
    pub includes: Vec<(String, u32)>,
    pub macros: HashMap<String, Macro>,
    /// Whether including it a second time does nothing.
    pub guarded: bool,
}

impl Directives {
    pub fn read(file: &SourceFile) -> Self {
        let mut reader = Reader::default();
        for token in lexer::tokens(&file.text).iter().filter(|token| token.kind == Kind::Directive) {
            reader.apply(token, &HashMap::new());
        }
        reader.seen
    }
}

struct Conditional {
    active: bool,
    taken: bool,
}

/// Follows the directives of one file from top to bottom.
#[derive(Default)]
pub struct Reader {
    pub seen: Directives,
    open: Vec<Conditional>,
}

impl Reader {
    pub fn is_active(&self) -> bool {
        self.open.last().is_none_or(|conditional| conditional.active)
    }

    pub fn apply(&mut self, directive: &Token, included: &HashMap<&str, &Macro>) {
        let tokens = lexer::directive_tokens(directive.text);
        let Some((keyword, rest)) = tokens.split_first() else { return };
        match keyword.text {
            "if" | "ifdef" | "ifndef" => {
                let reached = self.is_active();
                let holds = reached
                    && match keyword.text {
                        "if" => self.holds(rest, included),
                        _ => {
                            rest.first().is_some_and(|name| self.is_defined(name.text, included))
                                == (keyword.text == "ifdef")
                        }
                    };
                self.seen.guarded |= holds && self.seen.includes.is_empty() && keyword.text != "ifdef";
                self.open.push(Conditional { active: holds, taken: holds || !reached });
            }
            "elif" | "else" => {
                let holds = keyword.text == "else" || self.holds(rest, included);
                if let Some(conditional) = self.open.last_mut() {
                    conditional.active = holds && !conditional.taken;
                    conditional.taken |= holds;
                }
            }
            "endif" => drop(self.open.pop()),
            _ if !self.is_active() || rest.is_empty() => {}
            "pragma" => self.seen.guarded |= rest[0].text == "once",
            "include" => {
                let name: String = rest.iter().map(|token| token.text).collect();
                self.seen.includes.push((name.trim_matches(['"', '<', '>']).to_owned(), directive.line));
            }
            "define" => drop(self.seen.macros.insert(rest[0].text.to_owned(), definition(rest))),
            "undef" => drop(self.seen.macros.remove(rest[0].text)),
            _ => {}
        }
    }

    pub fn find<'m>(&'m self, name: &str, included: &HashMap<&str, &'m Macro>) -> Option<&'m Macro> {
        self.seen.macros.get(name).or_else(|| included.get(name).copied())
    }

    fn is_defined(&self, name: &str, included: &HashMap<&str, &Macro>) -> bool {
        name == "__cplusplus" || self.find(name, included).is_some()
    }

    /// Evaluates `||`, `&&`, `!`, `defined` and numbers. Of a comparison only the left side is looked at.
    fn holds(&self, condition: &[Token], included: &HashMap<&str, &Macro>) -> bool {
        let operand = |tokens: &[Token]| {
            let negated = tokens.iter().filter(|token| token.text == "!").count() % 2 == 1;
            let name = tokens.iter().find(|token| token.kind != Kind::Punctuation && token.text != "defined");
            let is_zero = |name: &str| {
                let stands_alone = tokens.iter().all(|token| [name, "!", "(", ")"].contains(&token.text));
                stands_alone && self.find(name, included).is_some_and(|found| found.body == ["0"])
            };
            negated
                != name.is_some_and(|name| match name.kind {
                    Kind::Literal => name.text != "0",
                    // A test such as `VERSION_BETWEEN(a, b)` cannot be worked out, and its code is wanted.
                    _ if tokens.iter().any(|token| token.text == ",") => true,
                    _ => self.is_defined(name.text, included) && !is_zero(name.text),
                })
        };
        condition.split(|token| token.text == "||").any(|all| all.split(|token| token.text == "&&").all(operand))
    }
}

fn definition(tokens: &[Token]) -> Macro {
    let texts = |tokens: &[Token]| tokens.iter().map(|token| token.text.to_owned()).collect();
    let adjacent = tokens.get(1).is_some_and(|next| next.offset == tokens[0].offset + tokens[0].text.len());
    let Some(close) = lexer::closing_parenthesis(tokens, 1).filter(|_| adjacent) else {
        return Macro { params: None, variadic: false, body: texts(&tokens[1..]) };
    };
    let name = |param: &[Token]| match param.first() {
        Some(token) if token.kind == Kind::Word => token.text.to_owned(),
        _ => "__VA_ARGS__".to_owned(),
    };
    Macro {
        params: Some(lexer::split_arguments(&tokens[2..close]).into_iter().map(name).collect()),
        variadic: tokens[close - 1].text == "...",
        body: texts(&tokens[close + 1..]),
    }
}
