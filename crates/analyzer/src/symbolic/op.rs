//! The kinds of node.

use crate::cpp::ast::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    Int,
    Float,
    Bool,
    Text,
    List,
}

/// A node's operation. The comments list its arguments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Op {
    Int(i64),
    /// The bits of an `f64`.
    Float(u64),
    Bool(bool),
    Str(Symbol),
    /// An enumerator of the toolkit, such as `DT_FLOAT`.
    Enum(Symbol),
    Null,
    /// Any status but success.
    Failure,
    /// An output, or a dimension of one, that nothing has written.
    Unset,
    /// A value that was not followed, with the reason.
    Unknown(Symbol),

    /// An attribute, or an aclnn parameter that is no tensor.
    Param(Symbol, Sort),
    Tensor(TensorName),
    TensorList(TensorName),
    /// (origins...) A tensor made by an operator; the number tells it from others.
    Computed(u32),
    /// (origin, shape, dtype, format) What an entry point makes of a tensor, an array or a number, or allocates.
    Variant,
    /// (tensor or parameter) Whether it is given.
    Present,
    ShapeOf,
    DtypeOf,
    FormatOf,
    /// (tensor) Its elements, as a flat list.
    DataOf,
    /// (tensor) Its only element.
    ScalarOf,

    /// The variable of a loop, and whether it is known not to be negative.
    Var(u32, bool),
    /// What a variable holds at the start of some iteration of a loop.
    Carried(u32),

    Add,
    Mul,
    Div,
    Rem,
    /// (axis, rank) `axis + rank` if the axis is negative, else the axis.
    Wrap,
    /// A pure function that keeps its name in the output, such as `max`.
    Apply(&'static str),

    Eq,
    Lt,
    Not,
    And,
    Or,
    /// (condition, then, otherwise)
    Ite,
    /// (var, from, to, condition)
    All,

    List,
    /// Pairs, each a `List` of key and value.
    Map,
    Concat,
    Len,
    /// (sequence, index)
    Index,
    /// (sequence, from, to)
    Slice,
    /// (sequence, at, replacement) Overwrites as many elements as the replacement has.
    Splice,
    /// (sequence, length)
    Resize,
    /// (var, from, to, sequence) The sequences for each value of the variable, joined.
    Each,
    /// (shape) `[1]` for a scalar's shape, else the shape.
    AtLeast1D,
    /// (container, key) The index of the key, or the length if it is missing.
    Position,

    /// (field, value, field, value...) An object of the named class.
    Record(Symbol),
    Field(Symbol),
    /// (steps...) The address of a cell, or of a field or element within it.
    Pointer(usize),
    /// (value) A pointer through which nothing is written.
    Boxed,
    /// (pointer or sequence, offset) An iterator, or a pointer into an array.
    Cursor,
    /// An index into the evaluator's table of function values.
    Callable(usize),
    /// An object of the framework, such as the context.
    Handle(&'static str),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct TensorName {
    pub name: Symbol,
    /// An output may share its name with an input.
    pub is_output: bool,
}
