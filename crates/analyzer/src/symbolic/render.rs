//! Terms as Python expressions.

use super::{Linear, Op, Term, is_float, len, not, same, sub};
use crate::platform::dtype_name;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

/// `None` if the term has a part that means nothing outside the evaluator.
pub fn python(term: &Term) -> Option<String> {
    Renderer { bound: Vec::new() }.at(term, Level::Conditional)
}

/// Whether two terms are equal but for the identity of their loop variables.
pub fn alike(a: &Term, b: &Term) -> bool {
    a.may_be_like(b) && (a == b || python(a).is_some_and(|text| Some(text) == python(b)))
}

struct Renderer {
    /// The loop variables in scope, outermost first.
    bound: Vec<Term>,
}

fn variable_name(depth: usize) -> String {
    ["i", "j", "k"].get(depth).map_or_else(|| format!("i{depth}"), |name| (*name).to_owned())
}

impl Renderer {
    fn at(&mut self, term: &Term, needed: Level) -> Option<String> {
        let (text, level) = self.render(term)?;
        Some(if level < needed { format!("({text})") } else { text })
    }

    fn join(&mut self, terms: &[Term], separator: &str, needed: Level) -> Option<String> {
        Some(terms.iter().map(|term| self.at(term, needed)).collect::<Option<Vec<_>>>()?.join(separator))
    }

    fn render(&mut self, term: &Term) -> Option<(String, Level)> {
        use Level::*;
        Some(match term.parts() {
            (Op::Add | Op::Mul, _) => return self.sum(term),
            (Op::Div | Op::Rem, [a, b]) => {
                let operator = if term.is(&Op::Rem) {
                    "%"
                } else if is_float(term) {
                    "/"
                } else {
                    "//"
                };
                (format!("{} {operator} {}", self.at(a, Product)?, self.at(b, Atom)?), Product)
            }
            (Op::Wrap, [axis, rank]) => {
                let (axis, rank) = (self.at(axis, Sum)?, self.at(rank, Sum)?);
                (format!("{axis} + {rank} if {axis} < 0 else {axis}"), Conditional)
            }
            (Op::Eq | Op::Lt | Op::Present | Op::Apply("contains"), _) => (self.comparison(term, true)?, Comparison),
            (Op::Not, [inner]) => match inner.parts() {
                (Op::Eq | Op::Lt | Op::Present | Op::Apply("contains"), _) => {
                    (self.comparison(inner, false)?, Comparison)
                }
                (Op::All, [var, from, to, body]) => {
                    (format!("any({})", self.generator(var, from, to, &not(body), None)?), Atom)
                }
                _ => (format!("not {}", self.at(inner, Not)?), Not),
            },
            (Op::And | Op::Or, _) => return self.connective(term),
            (Op::Ite, [condition, a, b]) => (
                format!("{} if {} else {}", self.at(a, Or)?, self.at(condition, Or)?, self.at(b, Conditional)?),
                Conditional,
            ),
            (Op::Concat, parts) => (self.join(parts, " + ", Sum)?, Sum),
            (Op::AtLeast1D, [shape]) => (format!("{} or [1]", self.at(shape, And)?), Or),
            (Op::Each, [var, from, to, body]) if body.is(&Op::List) && !body.contains(var) => {
                (format!("{} * {}", self.at(body, Atom)?, self.at(&sub(to, from), Atom)?), Product)
            }
            _ => (self.atom(term)?, Atom),
        })
    }

    fn atom(&mut self, term: &Term) -> Option<String> {
        use Level::*;
        Some(match term.parts() {
            (Op::Int(value), _) => value.to_string(),
            (Op::Float(bits), _) => format!("{:?}", f64::from_bits(*bits)),
            (Op::Bool(value), _) => if *value { "True" } else { "False" }.to_owned(),
            (Op::Str(text), _) => format!("'{}'", text.replace('\'', "\\'")),
            (Op::Enum(name), _) => dtype_name(name).unwrap_or_else(|| name.to_string()),
            (Op::Null, _) => "None".to_owned(),
            (Op::Param(name, _), _) => name.to_string(),
            (Op::Tensor(tensor) | Op::TensorList(tensor), _) => tensor.name.to_string(),
            (Op::Var(..), _) => variable_name(self.bound.iter().rposition(|var| var == term)?),
            (Op::ShapeOf, [tensor]) => format!("{}.shape", self.at(tensor, Atom)?),
            (Op::DtypeOf, [tensor]) => format!("{}.dtype", self.at(tensor, Atom)?),
            (Op::FormatOf, [tensor]) => format!("{}.format", self.at(tensor, Atom)?),
            (Op::DataOf, [tensor]) => format!("{}.values", self.at(tensor, Atom)?),
            (Op::ScalarOf, [tensor]) => self.at(tensor, Atom)?,
            (Op::Apply(name), args) if *name != "strcmp" => format!("{name}({})", self.join(args, ", ", Conditional)?),
            (Op::Len, [sequence]) => format!("len({})", self.at(sequence, Conditional)?),
            (Op::List, items) => format!("[{}]", self.join(items, ", ", Conditional)?),
            (Op::Index, [sequence, at]) => format!("{}[{}]", self.at(sequence, Atom)?, self.offset(sequence, at)?),
            (Op::Slice, [sequence, from, to]) => {
                let from = if from.as_int() == Some(0) { String::new() } else { self.offset(sequence, from)? };
                let to = if same(to, &len(sequence)) { String::new() } else { self.offset(sequence, to)? };
                format!("{}[{from}:{to}]", self.at(sequence, Atom)?)
            }
            (Op::All, [var, from, to, body]) => format!("all({})", self.generator(var, from, to, body, None)?),
            (Op::Each, [var, from, to, body]) => self.comprehension(var, from, to, body)?,
            _ => return None,
        })
    }

    /// An index, counted from the end where it is the length less a constant.
    fn offset(&mut self, sequence: &Term, at: &Term) -> Option<String> {
        match sub(at, &len(sequence)).as_int() {
            Some(back @ ..0) if at.as_int().is_none() => Some(back.to_string()),
            _ if at.size() <= 4 && at.is(&Op::Add) => Some(self.at(at, Level::Or)?.replace(' ', "")),
            _ => self.at(at, Level::Or),
        }
    }

    fn comprehension(&mut self, var: &Term, from: &Term, to: &Term, body: &Term) -> Option<String> {
        let single =
            |sequence: &Term| (len(sequence).as_int() == Some(1)).then(|| super::index(sequence, &super::int(0)));
        let is_empty = |sequence: &Term| len(sequence).as_int() == Some(0);
        let (element, filter) = match body.parts() {
            (Op::Ite, [keep, kept, rest]) if is_empty(rest) => (single(kept), Some(keep.clone())),
            (Op::Ite, [skip, rest, kept]) if is_empty(rest) => (single(kept), Some(not(skip))),
            _ => (single(body), None),
        };
        Some(match element {
            Some(element) => format!("[{}]", self.generator(var, from, to, &element, filter.as_ref())?),
            None => format!("sum(({}), [])", self.generator(var, from, to, body, None)?),
        })
    }

    fn generator(&mut self, var: &Term, from: &Term, to: &Term, body: &Term, filter: Option<&Term>) -> Option<String> {
        let start = if from.as_int() == Some(0) { String::new() } else { format!("{}, ", self.at(from, Level::Or)?) };
        let range = format!("for {} in range({start}{})", variable_name(self.bound.len()), self.at(to, Level::Or)?);
        self.bound.push(var.clone());
        let mut text = format!("{} {range}", self.at(body, Level::Conditional)?);
        if let Some(filter) = filter {
            text = format!("{text} if {}", self.at(filter, Level::Or)?);
        }
        self.bound.pop();
        Some(text)
    }

    fn sum(&mut self, term: &Term) -> Option<(String, Level)> {
        let Linear { constant, mut atoms } = Linear::of(term)?;
        if let ([(_, 1)], 0, (Op::Mul, [a, b])) = (&atoms[..], constant, term.parts()) {
            let right = if b.is(&Op::Mul) && b.find(&|part| matches!(part.op(), Op::Div | Op::Rem)).is_none() {
                Level::Product
            } else {
                Level::Atom
            };
            return Some((format!("{} * {}", self.at(a, Level::Product)?, self.at(b, right)?), Level::Product));
        }
        atoms.sort_by_key(|(_, coefficient)| *coefficient < 0);
        let mut parts = Vec::new();
        for (atom, coefficient) in &atoms {
            let text = match coefficient.unsigned_abs() {
                // A leading minus binds tighter than a division.
                1 => self.at(atom, if parts.is_empty() && *coefficient < 0 { Level::Atom } else { Level::Product })?,
                scale => format!("{scale} * {}", self.at(atom, Level::Atom)?),
            };
            parts.push((*coefficient < 0, text));
        }
        if constant != 0 {
            parts.push((constant < 0, constant.unsigned_abs().to_string()));
        }
        let level = if parts.len() == 1 { Level::Product } else { Level::Sum };
        let signed = |(at, (negative, text)): (usize, (bool, String))| match (at, negative) {
            (0, false) => text,
            (0, true) => format!("-{text}"),
            (_, false) => format!(" + {text}"),
            (_, true) => format!(" - {text}"),
        };
        Some((parts.into_iter().enumerate().map(signed).collect(), level))
    }

    fn comparison(&mut self, term: &Term, holds: bool) -> Option<String> {
        let (left, operators, right) = match term.parts() {
            (Op::Present, [subject]) => (subject, ["is not", "is"], &super::null()),
            (Op::Eq, [a, b]) => (a, ["==", "!="], b),
            (Op::Lt, [a, b]) if a.is_constant() => (b, [">", "<="], a),
            (Op::Lt, [a, b]) => (a, ["<", ">="], b),
            (_, [container, key]) => (key, ["in", "not in"], container),
            _ => return None,
        };
        Some(format!(
            "{} {} {}",
            self.at(left, Level::Sum)?,
            operators[usize::from(!holds)],
            self.at(right, Level::Sum)?
        ))
    }

    /// Writes `a == 1 or a == 2` as `a in (1, 2)`, and its negation likewise.
    fn connective(&mut self, term: &Term) -> Option<(String, Level)> {
        let is_or = term.is(&Op::Or);
        let membership = |part: &Term| match (if is_or { part.clone() } else { not(part) }).parts() {
            (Op::Eq, [subject, value]) if value.is_constant() => Some((subject.clone(), value.clone())),
            _ => None,
        };
        let memberships: Vec<_> = term.args().iter().map(membership).collect();
        let mut texts = Vec::new();
        for (at, part) in term.args().iter().enumerate() {
            let subject = memberships[at].as_ref().map(|(subject, _)| subject);
            let values = |range: &[Option<(Term, Term)>]| -> Vec<Term> {
                range
                    .iter()
                    .flatten()
                    .filter(|(other, _)| Some(other) == subject)
                    .map(|(_, value)| value.clone())
                    .collect()
            };
            match subject {
                Some(_) if !values(&memberships[..at]).is_empty() => {}
                Some(subject) if values(&memberships).len() > 1 => {
                    let listed = self.join(&values(&memberships), ", ", Level::Or)?;
                    texts.push(format!(
                        "{} {} ({listed})",
                        self.at(subject, Level::Sum)?,
                        if is_or { "in" } else { "not in" }
                    ));
                }
                _ => texts.push(self.at(part, Level::Not)?),
            }
        }
        Some(match (texts.len(), is_or) {
            (1, _) => (texts.remove(0), Level::Comparison),
            (_, true) => (texts.join(" or "), Level::Or),
            (_, false) => (texts.join(" and "), Level::And),
        })
    }
}
