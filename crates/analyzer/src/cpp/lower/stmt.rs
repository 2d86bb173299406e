//! Statements.

use std::sync::Arc;

use tree_sitter::Node;

use super::{Lowering, children, first_line};
use crate::cpp::ast::{Expr, Loop, Stmt, StmtKind, Symbol, Type, Variable};

/// The variable that holds the value of a `switch`.
const SWITCHED: &str = "__switched";

fn at(node: Node, kind: StmtKind) -> Stmt {
    Stmt { first: first_line(node), last: node.end_position().row as u32 + 1, kind: Arc::new(kind) }
}

fn binary(operator: &'static str, left: Expr, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new(left), Box::new(right))
}

impl Lowering<'_> {
    pub(super) fn stmt(&mut self, node: Node) -> Stmt {
        let kind = self.stmt_kind(node).unwrap_or(StmtKind::Unsupported);
        at(node, kind)
    }

    fn stmt_kind(&mut self, node: Node) -> Option<StmtKind> {
        let field = |name| node.child_by_field_name(name);
        Some(match node.kind() {
            "compound_statement" => StmtKind::Block(children(node).into_iter().map(|inner| self.stmt(inner)).collect()),
            "expression_statement" | "return_statement" | "declaration" if is_damaged(node) => return None,
            "expression_statement" => StmtKind::Expr(node.named_child(0).map_or(Expr::Null, |inner| self.expr(inner))),
            "declaration" => self.local_declaration(node)?,
            "return_statement" => StmtKind::Return(node.named_child(0).map(|value| self.expr(value))),
            "break_statement" => StmtKind::Break,
            "continue_statement" => StmtKind::Continue,
            "throw_statement" => StmtKind::Throw,
            "try_statement" => return self.stmt_kind(field("body")?),
            "if_statement" => {
                let (mut setup, condition) = self.condition(field("condition")?)?;
                let otherwise = field("alternative").and_then(|clause| clause.named_child(0));
                let otherwise = otherwise.map(|inner| self.stmt(inner));
                let branch = StmtKind::If(condition, self.stmt(field("consequence")?), otherwise);
                if setup.is_empty() {
                    return Some(branch);
                }
                setup.push(at(node, branch));
                StmtKind::Block(setup)
            }
            "while_statement" => {
                let (_, condition) = self.condition(field("condition")?)?;
                StmtKind::Loop(with_trailing_step(condition, self.stmt(field("body")?)))
            }
            "do_statement" => {
                let (body, condition) = (self.stmt(field("body")?), self.expr(field("condition")?));
                if matches!(condition, Expr::Int(0) | Expr::Bool(false)) {
                    return Some(StmtKind::Breakable(body));
                }
                let leave = StmtKind::If(Expr::Unary("!", Box::new(condition)), at(node, StmtKind::Break), None);
                let body = at(node, StmtKind::Block(vec![body, at(node, leave)]));
                StmtKind::Loop(Loop { condition: Expr::Bool(true), step: None, body })
            }
            "for_statement" => {
                let setup = field("initializer").map(|setup| match setup.kind() {
                    "declaration" => self.stmt(setup),
                    _ => at(setup, StmtKind::Expr(self.expr(setup))),
                });
                let condition = field("condition").map_or(Expr::Bool(true), |condition| self.expr(condition));
                let step = field("update").map(|step| self.expr(step));
                let looping = at(node, StmtKind::Loop(Loop { condition, step, body: self.stmt(field("body")?) }));
                StmtKind::Block(setup.into_iter().chain([looping]).collect())
            }
            "for_range_loop" => {
                let base = self.base_type(node);
                let parts = self.declarator(base, field("declarator"));
                let names = self
                    .unpacked_names(parts.name?)
                    .unwrap_or_else(|| vec![self.text(parts.name.unwrap_or(node)).into()]);
                let variables = names.into_iter().map(|name| Variable { name, ty: parts.ty.clone(), init: None });
                StmtKind::ForEach(variables.collect(), self.expr(field("right")?), self.stmt(field("body")?))
            }
            "switch_statement" => self.switch(node)?,
            "alias_declaration"
            | "namespace_alias_definition"
            | "type_definition"
            | "struct_specifier"
            | "enum_specifier" => {
                self.item(node);
                StmtKind::Expr(Expr::Null)
            }
            "using_declaration" | "static_assert_declaration" | "attributed_statement" => StmtKind::Expr(Expr::Null),
            _ => return None,
        })
    }

    fn unpacked_names(&self, declarator: Node) -> Option<Vec<Symbol>> {
        (declarator.kind() == "structured_binding_declarator")
            .then(|| children(declarator).into_iter().map(|name| self.text(name).into()).collect())
    }

    fn local_declaration(&mut self, node: Node) -> Option<StmtKind> {
        let base = self.base_type(node);
        let mut variables = Vec::new();
        for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let mut parts = self.declarator(base.clone(), Some(declarator));
            parts.value = parts.value.or(node.child_by_field_name("value"));
            if let Some(names) = self.unpacked_names(parts.name?) {
                return Some(StmtKind::Unpack(names, self.expr(parts.value?)));
            }
            variables.push(self.variable(parts));
        }
        Some(StmtKind::Declare(variables))
    }

    /// The statements that a condition clause runs first, and the condition itself.
    fn condition(&mut self, clause: Node) -> Option<(Vec<Stmt>, Expr)> {
        if is_damaged(clause) {
            return None;
        }
        let initializer = clause.child_by_field_name("initializer").and_then(|setup| setup.named_child(0));
        let mut setup: Vec<Stmt> = initializer.map(|inner| self.stmt(inner)).into_iter().collect();
        let value = clause.child_by_field_name("value")?;
        if value.kind() != "declaration" {
            return Some((setup, self.expr(value)));
        }
        let StmtKind::Declare(variables) = self.local_declaration(value)? else { return None };
        let condition = Expr::name(&variables.first()?.name);
        setup.push(at(value, StmtKind::Declare(variables)));
        Some((setup, condition))
    }

    /// A chain of `if`s. Each arm runs on through the later cases, as a `switch` does, until it breaks.
    fn switch(&mut self, node: Node) -> Option<StmtKind> {
        let (mut block, value) = self.condition(node.child_by_field_name("condition")?)?;
        let variable = Variable { name: SWITCHED.into(), ty: Type::named("auto"), init: Some(value) };
        block.push(at(node, StmtKind::Declare(vec![variable])));
        let mut arms: Vec<(Vec<Option<Expr>>, Stmt)> = Vec::new();
        for case in children(node.child_by_field_name("body")?).into_iter().rev() {
            let label = case.child_by_field_name("value");
            let own = children(case).into_iter().filter(|inner| Some(*inner) != label);
            let mut body: Vec<Stmt> = own.map(|inner| self.stmt(inner)).collect();
            let label = label.map(|label| binary("==", Expr::name(SWITCHED), self.expr(label)));
            match arms.last_mut() {
                Some((labels, _)) if body.is_empty() => labels.push(label),
                later => {
                    body.extend(later.filter(|_| !body.iter().any(leaves)).map(|(_, rest)| rest.clone()));
                    arms.push((vec![label], at(case, StmtKind::Block(body))));
                }
            }
        }
        let (default, labelled): (Vec<_>, Vec<_>) =
            arms.into_iter().partition(|(labels, _)| labels.iter().any(Option::is_none));
        let mut chain = default.into_iter().next().map(|(_, body)| body);
        for (labels, body) in labelled {
            let condition = labels.into_iter().flatten().rev().reduce(|left, right| binary("||", left, right))?;
            chain = Some(at(node, StmtKind::If(condition, body, chain)));
        }
        block.extend(chain);
        Some(StmtKind::Breakable(at(node, StmtKind::Block(block))))
    }
}

/// A `while` whose body ends by stepping a variable of its condition is the `for` loop with that step.
fn with_trailing_step(condition: Expr, body: Stmt) -> Loop {
    let mut continues = false;
    body.walk(&mut |stmt| continues |= matches!(*stmt.kind, StmtKind::Continue));
    if let StmtKind::Block(inner) = &*body.kind
        && let Some((last, rest)) = inner.split_last().filter(|_| !continues)
        && let StmtKind::Expr(step @ (Expr::PostStep(_, target) | Expr::Assign("+" | "-", target, _))) = &*last.kind
        && !matches!(step, Expr::Assign(_, _, by) if !matches!(**by, Expr::Int(_)))
    {
        let mut is_tested = false;
        condition
            .walk(&mut |part| is_tested |= part.simple_name().is_some() && part.simple_name() == target.simple_name());
        if is_tested {
            let body = Stmt { kind: Arc::new(StmtKind::Block(rest.to_vec())), ..body };
            return Loop { condition, step: Some(step.clone()), body };
        }
    }
    Loop { condition, step: None, body }
}

/// Whether the parser had to skip text. A missing semicolon, as after a macro, does no harm.
fn is_damaged(node: Node) -> bool {
    node.has_error() && (node.is_error() || children(node).into_iter().any(is_damaged))
}

fn leaves(stmt: &Stmt) -> bool {
    match &*stmt.kind {
        StmtKind::Block(inner) => inner.iter().any(leaves),
        kind => matches!(kind, StmtKind::Break | StmtKind::Return(_) | StmtKind::Continue | StmtKind::Throw),
    }
}
