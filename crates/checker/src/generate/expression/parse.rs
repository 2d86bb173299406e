//! A recursive-descent parser with Python's precedence.

use anyhow::{Context, Result, bail, ensure};

use super::tokens::tokens;
use super::{Arithmetic, Expr, Field, Op};
use crate::generate::value::Value;

/// Bounds on what is parsed, which also bound the stack that evaluating it needs.
const MAX_NESTING: usize = 64;
const MAX_NODES: usize = 2000;

/// The name under which a call of `registered` asks for its rows.
pub const REGISTERED: &str = "registered()";

/// What a name, or a name with a field such as `x.shape`, stands for.
pub type Names<'n> = &'n dyn Fn(&str) -> Option<Expr>;

pub fn parse(text: &str, names: Names) -> Result<Expr> {
    let tokens = tokens(text)?;
    ensure!(tokens.len() <= MAX_NODES, "it is too long");
    let mut parser = Parser { rest: &tokens, names, variables: Vec::new(), nesting: 0 };
    let expr = parser.conditional()?;
    ensure!(parser.rest.is_empty(), "`{}` is unexpected", parser.peek());
    ensure!(expr.nodes().len() <= MAX_NODES, "it is too long");
    Ok(expr)
}

struct Parser<'p> {
    rest: &'p [&'p str],
    names: Names<'p>,
    variables: Vec<&'p str>,
    nesting: usize,
}

fn not(expr: Expr) -> Expr {
    Op::Not.of([expr])
}

impl<'p> Parser<'p> {
    fn peek(&self) -> &'p str {
        self.rest.first().copied().unwrap_or_default()
    }

    fn next(&mut self) -> Result<&'p str> {
        self.rest.split_off_first().copied().context("it ends too early")
    }

    fn eat(&mut self, words: &[&str]) -> bool {
        let is_there = self.rest.starts_with(words);
        self.rest = &self.rest[if is_there { words.len() } else { 0 }..];
        is_there
    }

    fn expect(&mut self, words: &[&str]) -> Result<()> {
        ensure!(self.eat(words), "`{}` is missing", words.join(" "));
        Ok(())
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        ensure!(self.nesting < MAX_NESTING, "it is nested too deeply");
        self.nesting += 1;
        parse(self).inspect(|_| self.nesting -= 1)
    }

    fn conditional(&mut self) -> Result<Expr> {
        let value = self.nested(Self::or)?;
        if !self.eat(&["if"]) {
            return Ok(value);
        }
        let condition = self.or()?;
        self.expect(&["else"])?;
        Ok(Op::If.of([condition, value, self.nested(Self::conditional)?]))
    }

    fn chain(&mut self, word: &str, op: Op, operand: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let mut operands = vec![operand(self)?];
        while self.eat(&[word]) {
            operands.push(operand(self)?);
        }
        Ok(if operands.len() == 1 { operands.remove(0) } else { op.of(operands) })
    }

    fn or(&mut self) -> Result<Expr> {
        self.chain("or", Op::Or, |parser| parser.chain("and", Op::And, Self::comparison))
    }

    fn comparison(&mut self) -> Result<Expr> {
        if self.eat(&["not"]) {
            return self.nested(Self::comparison).map(not);
        }
        let left = self.sum()?;
        if self.eat(&["is", "None"]) {
            return Ok(Op::IsNone.of([left]));
        } else if self.eat(&["is", "not", "None"]) {
            return Ok(not(Op::IsNone.of([left])));
        }
        let operators: [&[&str]; 8] = [&["=="], &["!="], &["<"], &[">="], &[">"], &["<="], &["in"], &["not", "in"]];
        let Some(found) = operators.iter().position(|words| self.eat(words)) else { return Ok(left) };
        let right = self.sum()?;
        let plain = match operators[found - found % 2] {
            ["=="] => Op::Equal.of([left, right]),
            ["<"] => Op::Less.of([left, right]),
            [">"] => Op::Less.of([right, left]),
            _ => Op::In.of([left, right]),
        };
        Ok(if found % 2 == 0 { plain } else { not(plain) })
    }

    fn arithmetic(&mut self, operators: &[(&str, Arithmetic)], operand: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let mut left = operand(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(word, _)| self.eat(&[word])) {
            left = Op::Arithmetic(operator).of([left, operand(self)?]);
        }
        Ok(left)
    }

    fn sum(&mut self) -> Result<Expr> {
        use Arithmetic::*;
        self.arithmetic(&[("+", Add), ("-", Subtract)], |parser| {
            parser.arithmetic(&[("*", Multiply), ("/", Divide), ("//", FloorDivide), ("%", Remainder)], Self::signed)
        })
    }

    fn signed(&mut self) -> Result<Expr> {
        if !self.eat(&["-"]) {
            return self.postfix();
        }
        let operand = self.nested(Self::signed)?;
        Ok(match operand.op {
            Op::Constant(Value::Int(value)) => Expr::constant(Value::Int(value.wrapping_neg())),
            Op::Constant(Value::Float(value)) => Expr::constant(Value::Float(-value)),
            _ => Op::Arithmetic(Arithmetic::Subtract).of([Expr::constant(Value::Int(0)), operand]),
        })
    }

    fn postfix(&mut self) -> Result<Expr> {
        let mut expr = self.atom()?;
        loop {
            if self.eat(&["."]) {
                let field = match self.next()? {
                    "shape" => Field::Shape,
                    "dtype" => Field::Dtype,
                    "format" => Field::Format,
                    "values" => Field::Values,
                    other => bail!("the field `{other}` is unknown"),
                };
                expr = Op::Field(field).of([expr]);
            } else if self.eat(&["["]) {
                let start = self.bound(":")?;
                expr = if self.eat(&[":"]) {
                    Op::Slice.of([expr, start, self.bound("]")?])
                } else {
                    Op::Index.of([expr, start])
                };
                self.expect(&["]"])?;
            } else {
                return Ok(expr);
            }
        }
    }

    fn bound(&mut self, follower: &str) -> Result<Expr> {
        if self.peek() == follower { Ok(Expr::constant(Value::None)) } else { self.conditional() }
    }

    fn atom(&mut self) -> Result<Expr> {
        let token = self.next()?;
        Ok(Expr::constant(match token {
            "(" => {
                return self
                    .items(")")
                    .map(|(mut items, _)| if items.len() == 1 { items.remove(0) } else { Op::List.of(items) });
            }
            "[" => {
                return self
                    .items("]")
                    .map(|(mut items, is_loop)| if is_loop { items.remove(0) } else { Op::List.of(items) });
            }
            "None" => Value::None,
            "True" | "False" => Value::Bool(token == "True"),
            _ if token.starts_with('\'') => Value::Text(token[1..token.len() - 1].replace("\\'", "'").into()),
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => {
                token.parse().map(Value::Int).or_else(|_| token.parse().map(Value::Float))?
            }
            _ => return self.name(token),
        }))
    }

    fn name(&mut self, name: &'p str) -> Result<Expr> {
        if name == "registered" && self.eat(&["("]) {
            let rows = (self.names)(REGISTERED).context("the model lists no combinations")?;
            return Ok(rows.op.of(self.items(")")?.0.into_iter().flat_map(|list| list.args).collect::<Vec<_>>()));
        }
        if self.eat(&["("]) {
            let function = name.parse().ok().with_context(|| format!("the function `{name}` is unknown"))?;
            return Ok(Op::Call(function).of(self.items(")")?.0));
        }
        // A parameter may have a loop variable's name, but only a parameter has members.
        if self.variables.contains(&name) && !["[", "."].contains(&self.peek()) {
            return Ok(Op::Variable(name.to_owned()).of([]));
        }
        if let [".", field, rest @ ..] = self.rest
            && let Some(bound) = (self.names)(&format!("{name}.{field}"))
        {
            self.rest = rest;
            return Ok(bound);
        }
        (self.names)(name).with_context(|| format!("the name `{name}` is unknown"))
    }

    /// What stands before the closing bracket, and whether that is a comprehension.
    fn items(&mut self, close: &str) -> Result<(Vec<Expr>, bool)> {
        if let Some(variable) = self.loop_variable() {
            return Ok((vec![self.comprehension(variable, close)?], true));
        }
        let mut items = Vec::new();
        while !self.eat(&[close]) {
            items.push(self.conditional()?);
            ensure!(self.eat(&[","]) || self.peek() == close, "`{close}` is missing");
        }
        Ok((items, false))
    }

    /// Looks ahead for a `for` within the bracket that was just opened.
    fn loop_variable(&self) -> Option<&'p str> {
        let mut depth = 0_usize;
        for pair in self.rest.windows(2) {
            match pair[0] {
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.checked_sub(1)?,
                "for" if depth == 0 => return Some(pair[1]),
                _ => {}
            }
        }
        None
    }

    fn comprehension(&mut self, variable: &'p str, close: &str) -> Result<Expr> {
        self.variables.push(variable);
        let element = self.conditional()?;
        self.expect(&["for", variable, "in", "range", "("])?;
        let first = self.conditional()?;
        let (start, end) =
            if self.eat(&[","]) { (first, self.conditional()?) } else { (Expr::constant(Value::Int(0)), first) };
        self.expect(&[")"])?;
        let filter = if self.eat(&["if"]) { self.nested(Self::or)? } else { Expr::constant(Value::Bool(true)) };
        self.variables.pop();
        self.expect(&[close])?;
        Ok(Op::Each(variable.to_owned()).of([element, start, end, filter]))
    }
}
