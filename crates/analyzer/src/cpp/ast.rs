//! The part of C++ that the evaluator understands. Anything else is kept as `Unsupported`.

use std::collections::HashMap;
use std::sync::Arc;

use super::source::{Site, SourceFile};

pub type Symbol = Arc<str>;

/// The declarations of one file, by unqualified name.
#[derive(Default)]
pub struct Unit {
    pub functions: HashMap<Symbol, Vec<Arc<Function>>>,
    pub classes: HashMap<Symbol, Arc<Class>>,
    pub globals: HashMap<Symbol, Vec<Arc<Global>>>,
    pub aliases: HashMap<Symbol, Type>,
    pub registrations: Vec<Registration>,
}

/// `MACRO(args).Method(args)...` at file scope.
#[derive(Clone)]
pub struct Registration {
    pub name: Symbol,
    pub args: Vec<Expr>,
    pub methods: Vec<(Symbol, Vec<Expr>)>,
    pub site: Site,
}

impl Registration {
    /// The operator type, which is the first argument, quoted or not.
    pub fn op_type(&self) -> Option<&str> {
        match self.args.first()? {
            Expr::Str(text) => Some(text),
            other => other.simple_name(),
        }
    }

    pub fn argument_of(&self, method: &str) -> Option<&Expr> {
        self.methods.iter().find(|(name, _)| &**name == method)?.1.first()
    }
}

pub struct Function {
    pub name: Symbol,
    /// The class of a method, or the qualifier of a function defined outside its namespace.
    pub owner: Option<Symbol>,
    pub namespaces: Vec<Symbol>,
    pub template_params: Vec<Symbol>,
    pub result: Type,
    pub params: Vec<Variable>,
    pub variadic: bool,
    pub initializers: Vec<(Symbol, Vec<Expr>)>,
    /// `None` for a prototype.
    pub body: Option<Stmt>,
    pub site: Site,
}

pub struct Class {
    pub name: Symbol,
    pub bases: Vec<Symbol>,
    pub fields: Vec<Variable>,
    pub file: Arc<SourceFile>,
}

pub struct Global {
    /// The namespaces, classes and enums around it.
    pub scopes: Vec<Symbol>,
    pub variable: Variable,
    pub site: Site,
}

#[derive(Clone)]
pub struct Variable {
    pub name: Symbol,
    pub ty: Type,
    pub init: Option<Expr>,
}

#[derive(Clone, Default)]
pub struct Type {
    /// The last component, without template arguments: `vector` for `std::vector<int>`.
    pub name: Symbol,
    pub args: Vec<Type>,
    pub pointers: u8,
    pub is_reference: bool,
    pub is_const: bool,
    /// The length of a C array; `Expr::Null` where it is left out.
    pub extent: Option<Box<Expr>>,
}

impl Type {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

#[derive(Clone)]
pub struct Name {
    /// The innermost qualifier.
    pub scope: Option<Symbol>,
    pub name: Symbol,
    pub template_args: Vec<Type>,
}

#[derive(Clone)]
pub enum Expr {
    Int(i64),
    Float(f64),
    Bool(bool),
    Str(Symbol),
    Null,
    Name(Name),
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<Expr>, Box<Expr>),
    /// The operator is that of a compound assignment, or empty.
    Assign(&'static str, Box<Expr>, Box<Expr>),
    /// `i++` or `i--`. The prefix forms are assignments.
    PostStep(i64, Box<Expr>),
    Conditional(Box<[Expr; 3]>),
    Call(Box<Expr>, Vec<Expr>),
    Member(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Braces(Vec<Expr>),
    /// The parenthesised arguments of a declaration, as in `T value(a, b)`.
    Arguments(Vec<Expr>),
    /// A cast, or a temporary when the operand is `Braces` or `Arguments`.
    Convert(Type, Box<Expr>),
    Lambda(Arc<Function>),
    Unsupported(&'static str),
}

impl Expr {
    pub fn name(name: &str) -> Self {
        Self::Name(Name { scope: None, name: name.into(), template_args: Vec::new() })
    }

    pub fn simple_name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(&name.name),
            _ => None,
        }
    }

    /// The name of the function or method that a call names.
    pub fn called_name(&self) -> Option<&str> {
        match self {
            Self::Call(callee, _) => match &**callee {
                Self::Name(name) | Self::Member(_, name) => Some(&name.name),
                _ => None,
            },
            _ => None,
        }
    }

    /// Calls `visit` on this expression and all within it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        match self {
            Self::Unary(_, inner) | Self::PostStep(_, inner) | Self::Member(inner, _) | Self::Convert(_, inner) => {
                inner.walk(visit);
            }
            Self::Binary(_, left, right) | Self::Assign(_, left, right) | Self::Index(left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Conditional(parts) => parts.iter().for_each(|part| part.walk(visit)),
            Self::Call(callee, args) => std::iter::once(&**callee).chain(args).for_each(|part| part.walk(visit)),
            Self::Braces(items) | Self::Arguments(items) => items.iter().for_each(|item| item.walk(visit)),
            _ => {}
        }
    }
}

#[derive(Clone)]
pub struct Stmt {
    pub first: u32,
    pub last: u32,
    pub kind: Arc<StmtKind>,
}

pub enum StmtKind {
    Expr(Expr),
    Declare(Vec<Variable>),
    /// `auto [a, b] = value`.
    Unpack(Vec<Symbol>, Expr),
    Block(Vec<Stmt>),
    If(Expr, Stmt, Option<Stmt>),
    Loop(Loop),
    /// With several names, each element is unpacked into them.
    ForEach(Vec<Variable>, Expr, Stmt),
    /// A block that `break` leaves: a `switch` turned into `if`s, or `do { } while (0)`.
    Breakable(Stmt),
    Return(Option<Expr>),
    Break,
    Continue,
    Throw,
    Unsupported,
}

pub struct Loop {
    pub condition: Expr,
    pub step: Option<Expr>,
    pub body: Stmt,
}

impl Stmt {
    /// Calls `visit` on this statement and all within it, in source order.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Stmt)) {
        visit(self);
        match &*self.kind {
            StmtKind::Block(inner) => inner.iter().for_each(|stmt| stmt.walk(visit)),
            StmtKind::If(_, then, otherwise) => {
                std::iter::once(then).chain(otherwise).for_each(|stmt| stmt.walk(visit))
            }
            StmtKind::Loop(Loop { body, .. }) | StmtKind::ForEach(_, _, body) | StmtKind::Breakable(body) => {
                body.walk(visit);
            }
            _ => {}
        }
    }

    /// Calls `visit` on every expression in this statement, with the statement that holds it.
    pub fn walk_expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr, &'a Stmt)) {
        self.walk(&mut |stmt| {
            let mut each = |expr: &'a Expr| expr.walk(&mut |inner| visit(inner, stmt));
            match &*stmt.kind {
                StmtKind::Expr(expr)
                | StmtKind::Unpack(_, expr)
                | StmtKind::If(expr, ..)
                | StmtKind::ForEach(_, expr, _)
                | StmtKind::Return(Some(expr)) => each(expr),
                StmtKind::Loop(looping) => std::iter::once(&looping.condition).chain(&looping.step).for_each(each),
                StmtKind::Declare(variables) => variables.iter().filter_map(|v| v.init.as_ref()).for_each(each),
                _ => {}
            }
        });
    }
}
