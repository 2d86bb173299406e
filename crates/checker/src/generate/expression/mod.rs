//! The Python expressions in which a model states its rules.

mod evaluate;
mod functions;
mod parse;
mod tokens;

use std::rc::Rc;

use super::value::Value;

pub use evaluate::Scope;
pub use parse::{REGISTERED, parse};

#[derive(Debug, Clone, PartialEq)]
pub struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Op {
    Constant(Value),
    /// By its position among the call's parameters.
    Parameter(usize),
    /// The variable of an enclosing `Each`.
    Variable(String),
    Field(Field),
    Index,
    /// Of the sequence, the start and the end. A bound that is left out is `None`.
    Slice,
    List,
    Call(Function),
    Arithmetic(Arithmetic),
    Equal,
    Less,
    In,
    /// Whether the operands are one of these rows. `None` on either side matches anything.
    Registered(Rc<[Vec<Value>]>),
    IsNone,
    Not,
    And,
    Or,
    /// Of the condition, then the two branches.
    If,
    /// A comprehension, of the element, the start and the end of the range, and the filter.
    Each(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Shape,
    Dtype,
    Format,
    Values,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Function {
    Abs,
    All,
    Any,
    Broadcast,
    Broadcastable,
    CanCast,
    Ceil,
    Float,
    Floor,
    /// It has no value here, since the group is made at run time.
    GroupSize,
    Int,
    Itemsize,
    Len,
    Lower,
    Max,
    Min,
    Prod,
    Promote,
    Reduce,
    Sum,
    Upper,
    #[strum(serialize = "ValueDepend")]
    ValueDepend,
}

impl Op {
    pub fn of(self, args: impl Into<Vec<Expr>>) -> Expr {
        Expr { op: self, args: args.into() }
    }
}

impl Expr {
    pub fn constant(value: Value) -> Expr {
        Op::Constant(value).of([])
    }

    pub fn parts(&self) -> (&Op, &[Expr]) {
        (&self.op, &self.args)
    }

    /// Itself and all that it is made of.
    pub fn nodes(&self) -> Vec<&Expr> {
        let (mut nodes, mut done) = (vec![self], 0);
        while let Some(&node) = nodes.get(done) {
            nodes.extend(&node.args);
            done += 1;
        }
        nodes
    }

    pub fn is_about_combinations(&self) -> bool {
        self.nodes().iter().any(|node| matches!(node.op, Op::Registered(_)))
    }

    /// With repeats.
    pub fn parameters(&self) -> Vec<usize> {
        self.nodes()
            .into_iter()
            .filter_map(|node| if let Op::Parameter(at) = node.op { Some(at) } else { None })
            .collect()
    }

    /// The parameter that this is, or is a member of.
    pub fn subject(&self) -> Option<usize> {
        match self.parts() {
            (Op::Parameter(at), _) => Some(*at),
            (Op::Index, [list, _]) => list.subject(),
            _ => None,
        }
    }

    /// The parameter of which, or of a member of which, this is the `field`.
    pub fn owner(&self, field: Field) -> Option<usize> {
        (self.op == Op::Field(field)).then(|| self.args[0].subject()).flatten()
    }

    /// Whether it reads the elements of this tensor, by name or by using the tensor as a number.
    pub fn reads_values_of(&self, parameter: usize) -> bool {
        self.nodes().into_iter().any(|node| {
            let is_about_descriptor = matches!(
                node.op,
                Op::Field(Field::Shape | Field::Dtype | Field::Format) | Op::IsNone | Op::Call(Function::Len)
            );
            let operands = &node.args[usize::from(node.op == Op::Index)..];
            !is_about_descriptor && operands.iter().any(|operand| operand.subject() == Some(parameter))
        })
    }
}
