//! What cases are made for: parameters, and the rules over them.

use std::rc::Rc;

use aclsim_analyzer::model::ValueDomain;
use anyhow::{Error, Result};

use super::expression::{Expr, Field, Op, REGISTERED, parse};
use super::value::Value;
use crate::case::Status;
use crate::dtype::Dtype;

#[derive(Default)]
pub struct Interface {
    /// The `op` of its cases.
    pub name: String,
    pub source: String,
    pub parameters: Vec<Parameter>,
    pub signature: Option<serde_json::Value>,
    /// In the order in which they are tested. A legal case keeps all, and an illegal one all but one.
    pub rules: Vec<Rule>,
    /// What every case keeps, because the model does not say what happens otherwise.
    pub limits: Vec<Expr>,
    /// What follows from the rules, or is needed to evaluate them. Legal cases keep it, and illegal ones need not.
    pub summaries: Vec<Expr>,
    /// What a case must keep if it is to be sure of success.
    pub assumptions: Vec<Expr>,
    /// Why no case can be sure of success.
    pub doubts: Vec<String>,
    pub notes: Vec<String>,
    /// The registered combinations: each tensor's dtype, and then each one's format.
    pub combinations: Rc<[Vec<Value>]>,
    /// Whether a call with an empty tensor may return before any rule is tested.
    pub skips_empty_calls: bool,
}

pub struct Rule {
    pub expr: Expr,
    pub text: String,
    pub source: String,
    /// Of a call that breaks only this rule.
    pub status: Status,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Tensor,
    Scalar,
    /// With the least and the greatest value of its C type.
    Int(i64, i64),
    Float,
    Bool,
    Text,
    Dtype,
}

pub const INT64: Kind = Kind::Int(i64::MIN, i64::MAX);

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    pub is_list: bool,
    pub is_output: bool,
    pub is_optional: bool,
    /// Those that legal cases cover.
    pub dtypes: Vec<String>,
    pub formats: Vec<String>,
    pub ranks: (u32, Option<u32>),
    pub lengths: (u32, u32),
    pub default: Option<Value>,
    pub domain: Option<ValueDomain>,
    /// Whether a rule reads the elements of this tensor.
    pub has_values: bool,
    /// Whether a rule says more about it than that it is given.
    pub is_constrained: bool,
}

impl Parameter {
    pub fn new(name: &str, kind: Kind, is_list: bool) -> Parameter {
        Parameter {
            name: name.to_owned(),
            kind,
            is_list,
            is_output: false,
            is_optional: false,
            dtypes: Vec::new(),
            formats: Vec::new(),
            ranks: (0, None),
            lengths: (1, 3),
            default: None,
            domain: None,
            has_values: kind == Kind::Scalar,
            is_constrained: false,
        }
    }

    pub fn has_dtype(&self) -> bool {
        matches!(self.kind, Kind::Tensor | Kind::Scalar)
    }

    pub fn is_pointer(&self) -> bool {
        self.is_list || self.has_dtype() || self.kind == Kind::Text
    }

    /// How an expression names it, or its first member.
    pub fn first(&self) -> String {
        if self.is_list { format!("{}[0]", self.name) } else { self.name.clone() }
    }

    /// An expression that says `claim` of it, or of each of its members, if it is given.
    pub fn each(&self, claim: impl Fn(&str) -> String) -> String {
        let name = &self.name;
        self.if_given(if self.is_list {
            format!("all({} for i in range(len({name})))", claim(&format!("{name}[i]")))
        } else {
            claim(name)
        })
    }

    pub fn if_given(&self, claim: String) -> String {
        if self.is_optional { format!("{} is None or {claim}", self.name) } else { claim }
    }

    pub fn dtype_rule(&self) -> String {
        self.each(|tensor| format!("{tensor}.dtype in [{}]", self.dtypes.join(", ")))
    }
}

/// The doubt that checks with no rule raise.
pub fn unmodelled(sources: &[String]) -> Option<String> {
    const NAMED: usize = 4;
    let more = if sources.len() > NAMED { format!(" and {} more", sources.len() - NAMED) } else { String::new() };
    let named = sources[..sources.len().min(NAMED)].join(", ");
    (!sources.is_empty()).then(|| format!("the model has no rule for the checks at {named}{more}"))
}

impl Interface {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name)
    }

    /// A parameter, a dtype or a format.
    pub fn look_up(&self, name: &str) -> Option<Expr> {
        let is_listed = || self.parameters.iter().flat_map(|parameter| &parameter.dtypes).any(|dtype| dtype == name);
        match self.position(name) {
            Some(at) => Some(Op::Parameter(at).of([])),
            None if name == REGISTERED => Some(Op::Registered(self.combinations.clone()).of([])),
            None if name.starts_with("FORMAT_") || Dtype::in_model(name).is_some() || is_listed() => {
                Some(Expr::constant(Value::Text(name.into())))
            }
            None => None,
        }
    }

    pub fn parse(&self, text: &str) -> Result<Expr> {
        parse(text, &|name| self.look_up(name))
    }

    pub fn add_rule(&mut self, text: &str, source: &str, status: Status) {
        match self.parse(text) {
            Ok(expr) => match self.rules.iter_mut().find(|rule| rule.expr == expr) {
                Some(same) if same.status == Status::Unknown => same.status = status,
                Some(_) => {}
                None => self.rules.push(Rule { expr, text: text.to_owned(), source: source.to_owned(), status }),
            },
            Err(error) => self.doubt_rule(source, &error),
        }
    }

    pub fn doubt_rule(&mut self, source: &str, error: &Error) {
        self.doubts.push(format!("the rule at {source} is not understood: {error}"));
    }

    pub fn add_limit(&mut self, text: &str) {
        self.limits.extend(self.parse(text));
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.rules.iter().map(|rule| &rule.expr).chain(&self.summaries).chain(&self.assumptions)
    }

    pub fn is_constrained(&self, parameter: usize) -> bool {
        let says_more_than_presence =
            |expr: &&Expr| !matches!(expr.parts(), (Op::Not, [inner]) if inner.op == Op::IsNone);
        self.conditions().filter(says_more_than_presence).any(|expr| expr.parameters().contains(&parameter))
    }

    pub fn has_rule_on(&self, parameter: usize, field: Field) -> bool {
        self.rules.iter().flat_map(|rule| rule.expr.nodes()).any(|node| node.owner(field) == Some(parameter))
    }

    /// Marks each parameter with what the rules need of it, once all of them are in.
    pub fn finish(mut self) -> Interface {
        for at in 0..self.parameters.len() {
            let is_read = self.conditions().any(|expr| expr.reads_values_of(at));
            self.parameters[at].has_values |= is_read && self.parameters[at].kind == Kind::Tensor;
            self.parameters[at].is_constrained = self.is_constrained(at);
        }
        self
    }
}
