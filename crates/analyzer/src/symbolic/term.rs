//! The tree that every symbolic value is made of.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::Op;
use crate::cpp::ast::Symbol;

/// Past these sizes a value becomes unknown, which keeps every walk over it cheap.
const MAX_FORMULA_NODES: u32 = 2_000;
const MAX_CONTAINER_NODES: u32 = 100_000;

const PLATFORM: &str = "it depends on the platform";

#[derive(Debug)]
struct Node {
    op: Op,
    args: Vec<Term>,
    hash: u64,
    size: u32,
    opaque: bool,
}

#[derive(Debug, Clone)]
pub struct Term(Rc<Node>);

/// Structural equality. Two unknown values compare equal here, which says nothing about what they stand for.
impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || (self.0.hash == other.0.hash && self.0.op == other.0.op && self.0.args == other.0.args)
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Term {
    /// A node as it is given, without simplification.
    pub fn raw(op: Op, args: Vec<Term>) -> Self {
        let size = args.iter().fold(1u32, |size, arg| size.saturating_add(arg.size()));
        let is_container = matches!(op, Op::List | Op::Map | Op::Record(_) | Op::Cursor | Op::Boxed);
        if size > if is_container { MAX_CONTAINER_NODES } else { MAX_FORMULA_NODES } {
            return unknown("the formula grows too large");
        }
        let mut hasher = DefaultHasher::new();
        // Terms that differ only in their loop variables get one hash, which makes them quick to tell from others.
        if !matches!(op, Op::Var(..)) {
            op.hash(&mut hasher);
        }
        let mix = |hash: u64, arg: &Term| (hash.rotate_left(5) ^ arg.0.hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = args.iter().fold(hasher.finish(), mix);
        let opaque = matches!(op, Op::Unknown(_)) || args.iter().any(Term::is_opaque);
        Self(Rc::new(Node { op, args, hash, size, opaque }))
    }

    pub fn leaf(op: Op) -> Self {
        Self::raw(op, Vec::new())
    }

    /// A node that is unknown as a whole if one of its arguments is.
    pub fn strict(op: Op, args: Vec<Term>) -> Self {
        unknown_among(&args).unwrap_or_else(|| Self::raw(op, args))
    }

    pub fn op(&self) -> &Op {
        &self.0.op
    }

    pub fn args(&self) -> &[Term] {
        &self.0.args
    }

    pub fn parts(&self) -> (&Op, &[Term]) {
        (&self.0.op, &self.0.args)
    }

    pub fn is(&self, op: &Op) -> bool {
        self.op() == op
    }

    pub fn size(&self) -> u32 {
        self.0.size
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.op(), Op::Unknown(_))
    }

    /// Whether it is unknown only because it is a figure of the device, such as the number of cores.
    pub fn is_platform(&self) -> bool {
        matches!(self.op(), Op::Unknown(reason) if &**reason == PLATFORM)
    }

    /// Why the first part of it that is unknown is so.
    pub fn why_opaque(&self) -> Option<&str> {
        let part = self.find(&|part| part.is_unknown() && !part.is_platform()).or_else(|| self.find(&Term::is_unknown));
        if let Op::Unknown(reason) = part?.op() { Some(reason) } else { None }
    }

    /// Whether any part of it is unknown.
    pub fn is_opaque(&self) -> bool {
        self.0.opaque
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.op(), Op::Int(_) | Op::Float(_) | Op::Bool(_) | Op::Str(_) | Op::Enum(_) | Op::Null | Op::Failure)
    }

    pub fn as_int(&self) -> Option<i64> {
        match self.op() {
            Op::Int(value) => Some(*value),
            Op::Bool(value) => Some(i64::from(*value)),
            Op::Enum(name) => crate::platform::dtype_code(name),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Op::Bool(value) = self.op() { Some(*value) } else { None }
    }

    pub fn as_str(&self) -> Option<&Symbol> {
        if let Op::Str(text) = self.op() { Some(text) } else { None }
    }

    /// The first node, from the top down, for which `wanted` holds.
    pub fn find(&self, wanted: &dyn Fn(&Term) -> bool) -> Option<&Term> {
        if wanted(self) { Some(self) } else { self.args().iter().find_map(|arg| arg.find(wanted)) }
    }

    pub fn contains(&self, part: &Term) -> bool {
        self == part || (self.size() > part.size() && self.args().iter().any(|arg| arg.contains(part)))
    }

    /// False if the two differ in more than their loop variables.
    pub fn may_be_like(&self, other: &Term) -> bool {
        self.0.hash == other.0.hash
    }

    /// The distinct outermost nodes for which `wanted` holds.
    pub fn collect(&self, wanted: &dyn Fn(&Term) -> bool) -> Vec<Term> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(term) = pending.pop() {
            if !wanted(term) {
                pending.extend(term.args().iter().rev());
            } else if !found.contains(term) {
                found.push(term.clone());
            }
        }
        found
    }

    pub fn field(&self, name: &str) -> Option<&Term> {
        self.fields().find(|(own, _)| &***own == name).map(|(_, value)| value)
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Symbol, &Term)> {
        let pairs = if matches!(self.op(), Op::Record(_)) { self.args() } else { &[] };
        pairs
            .chunks_exact(2)
            .filter_map(|pair| if let Op::Field(name) = pair[0].op() { Some((name, &pair[1])) } else { None })
    }

    /// A record with one field set. Anything else becomes unknown.
    pub fn with_field(&self, name: &Symbol, value: Term) -> Term {
        if !matches!(self.op(), Op::Record(_)) {
            return unknown("a field of an object of unknown type is written");
        }
        let mut args = self.args().to_vec();
        match self.fields().position(|(own, _)| own == name) {
            Some(at) => args[2 * at + 1] = value,
            None => args.extend([Term::leaf(Op::Field(name.clone())), value]),
        }
        Term::raw(self.op().clone(), args)
    }
}

pub fn int(value: i64) -> Term {
    Term::leaf(Op::Int(value))
}

pub fn float(value: f64) -> Term {
    Term::leaf(Op::Float(value.to_bits()))
}

pub fn boolean(value: bool) -> Term {
    Term::leaf(Op::Bool(value))
}

pub fn text(value: &str) -> Term {
    Term::leaf(Op::Str(value.into()))
}

pub fn enumerator(name: &str) -> Term {
    Term::leaf(Op::Enum(name.into()))
}

pub fn null() -> Term {
    Term::leaf(Op::Null)
}

pub fn unset() -> Term {
    Term::leaf(Op::Unset)
}

pub fn unknown(reason: &str) -> Term {
    Term::leaf(Op::Unknown(reason.into()))
}

pub fn list(items: Vec<Term>) -> Term {
    Term::raw(Op::List, items)
}

pub fn boxed(value: Term) -> Term {
    Term::raw(Op::Boxed, vec![value])
}

pub fn platform_value() -> Term {
    unknown(PLATFORM)
}

/// What is made of `parts`, if one is unknown. It is the platform's alone only if no argument of the call goes into it.
pub fn unknown_among(parts: &[Term]) -> Option<Term> {
    let first = parts.iter().find(|part| part.is_unknown())?;
    if parts.iter().all(|part| part.is_platform() || part.is_constant()) {
        return Some(first.clone());
    }
    let other = parts.iter().find(|part| part.is_unknown() && !part.is_platform()).cloned();
    Some(other.unwrap_or_else(|| unknown("it weighs an argument against a figure of the platform")))
}
