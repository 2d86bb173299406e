//! Statements, and telling a failure from an ordinary return.

use super::paths::Jump;
use super::state::Operand;
use super::{Local, Machine};
use crate::cpp::ast::{Expr, Stmt, StmtKind, Symbol, Variable};
use crate::symbolic::{Op, Term, boolean, eq, int, not, null, truth};

impl Machine<'_> {
    pub(super) fn run(&mut self, stmt: &Stmt) {
        if !self.step() {
            return;
        }
        let site = &mut self.frame_mut().site;
        (site.first, site.last) = (stmt.first, stmt.last);
        match &*stmt.kind {
            // Nobody looks at the result, so a failure inside does not fail the operator.
            StmtKind::Expr(expr) => {
                drop(self.muting(matches!(expr, Expr::Call(..) | Expr::Convert(..)), |m| m.operand(expr)))
            }
            StmtKind::Declare(variables) => variables.iter().for_each(|variable| self.declare(variable)),
            StmtKind::Unpack(names, value) => {
                let value = self.operand(value);
                self.unpack(names.iter(), value);
            }
            StmtKind::Block(inner) => self.scoped(|machine| inner.iter().for_each(|stmt| machine.run(stmt))),
            StmtKind::If(condition, then, otherwise) => self.run_if(condition, then, otherwise.as_ref()),
            StmtKind::Loop(looping) => self.run_loop(looping),
            StmtKind::ForEach(variables, range, body) => self.run_for_each(variables, range, body),
            StmtKind::Breakable(body) => {
                let fork = self.fork();
                self.run(body);
                self.gather(&fork, Jump::Break);
            }
            StmtKind::Return(value) => self.run_return(value.as_ref()),
            StmtKind::Break => self.leave(Jump::Break, null()),
            StmtKind::Continue => self.leave(Jump::Continue, null()),
            StmtKind::Throw => self.state.live = false,
            StmtKind::Unsupported => {
                self.stop(&format!("the statement at {} is not understood", self.site()));
            }
        }
    }

    pub(super) fn scoped(&mut self, run: impl FnOnce(&mut Self)) {
        let (locals, cells) = (self.frame().locals.len(), self.state.cells.len());
        run(self);
        self.frame_mut().locals.truncate(locals);
        self.state.release_from(cells);
    }

    fn declare(&mut self, variable: &Variable) {
        let operand = match &variable.init {
            Some(init) if variable.ty.is_reference && !matches!(init, Expr::Braces(_)) => self.operand(init),
            init => Operand::Value(self.initialize(&variable.ty, init.as_ref())),
        };
        self.bind(variable, operand);
    }

    /// Makes `variable` a name for the operand if it is a reference or an array, and for a copy of it otherwise.
    pub(super) fn bind(&mut self, variable: &Variable, operand: Operand) {
        let place = match operand {
            Operand::Place(place) if variable.ty.is_reference || variable.ty.extent.is_some() => place,
            other => self.allocate(self.load(&other)),
        };
        let local = Local { name: variable.name.clone(), place, is_const: variable.ty.is_const };
        self.frame_mut().locals.push(local);
    }

    pub(super) fn unpack<'n>(&mut self, names: impl Iterator<Item = &'n Symbol>, whole: Operand) {
        let fields: Vec<Symbol> = self.load(&whole).fields().map(|(name, _)| name.clone()).collect();
        for (at, name) in names.enumerate() {
            let part = fields.get(at).map_or_else(|| whole.then(int(at as i64)), |field| whole.field(field));
            let place = self.place_of(part);
            self.frame_mut().locals.push(Local { name: name.clone(), place, is_const: false });
        }
    }

    fn run_if(&mut self, condition: &Expr, then: &Stmt, otherwise: Option<&Stmt>) {
        let first = self.frame().site.first;
        self.frame_mut().site.last = first;
        let passes_status_on = !self.tolerant && passes_status_on(condition, then);
        let named = super::refusal::returned_by(then).or_else(|| super::refusal::returned_by(otherwise?));
        self.doubt_replaced_statuses(condition, named);
        let (outer_refusal, refusal) = (self.refusal, self.refusal.or(named));
        self.refusal = refusal;
        let value = if passes_status_on || self.fails(then) {
            self.condition(condition, Some(true))
        } else if otherwise.is_some_and(|otherwise| self.fails(otherwise)) {
            self.condition(condition, Some(false))
        } else {
            // With no failing arm, a call that fails here only chooses the other one.
            let outer = std::mem::replace(&mut self.tolerant, true);
            let value = self.condition(condition, None);
            self.tolerant = outer;
            value
        };
        self.branch(&value, &mut |machine, holds| {
            machine.refusal = outer_refusal;
            match if holds { Some(then) } else { otherwise } {
                Some(_) if holds && passes_status_on && value.is_opaque() => machine.state.live = false,
                Some(arm) => machine.scoped(|machine| machine.run(arm)),
                None => {}
            }
            machine.refusal = refusal;
            null()
        });
        self.refusal = outer_refusal;
    }

    /// Whether a block evidently ends in a failure.
    fn fails(&self, stmt: &Stmt) -> bool {
        match &*stmt.kind {
            StmtKind::Block(inner) => {
                let logs =
                    |stmt: &Stmt| matches!(&*stmt.kind, StmtKind::Expr(expr) if expr.called_name() == Some("__error"));
                let returns = |stmt: &Stmt| matches!(&*stmt.kind, StmtKind::Return(Some(_)));
                inner.iter().any(|stmt| self.fails(stmt)) || (inner.iter().any(logs) && inner.iter().any(returns))
            }
            StmtKind::Breakable(inner) => self.fails(inner),
            StmtKind::Throw => true,
            StmtKind::Return(Some(Expr::Bool(false))) => self.frame().must_succeed,
            StmtKind::Return(Some(Expr::Name(name))) => {
                self.status_named(&name.name).is_some_and(|status| status.is(&Op::Failure))
            }
            _ => false,
        }
    }

    /// Evaluates a condition. `fatal` is the outcome, if any, that makes the operator fail.
    pub(super) fn condition(&mut self, expr: &Expr, fatal: Option<bool>) -> Term {
        let value = match expr {
            Expr::Unary("!", inner) | Expr::Binary("==", inner, _) if negates(expr) => {
                return not(&self.condition(inner, fatal.map(|fatal| !fatal)));
            }
            Expr::Binary(operator @ ("&&" | "||"), left, right) => {
                let decisive = *operator == "||";
                let first = self.condition(left, fatal.filter(|&fatal| fatal == decisive));
                self.branch(&first, &mut |machine, holds| {
                    if holds == decisive { boolean(decisive) } else { machine.condition(right, fatal) }
                })
            }
            Expr::Call(_, args) if expr.called_name() == Some("__builtin_expect") && !args.is_empty() => {
                return self.condition(&args[0], fatal);
            }
            Expr::Call(callee, args) if fatal == Some(false) && !self.tolerant => {
                let result = self.call(callee, args, true);
                self.load(&result)
            }
            _ => self.eval(expr),
        };
        self.state.known.decide(&truth(&value))
    }

    fn run_return(&mut self, expr: Option<&Expr>) {
        let function = self.frame().function.clone();
        let (Some(expr), Some(result)) = (expr, function.as_ref().map(|function| &function.result)) else {
            return self.leave(Jump::Return, null());
        };
        let site = self.site();
        if self.frame().must_succeed {
            let holds = self.condition(expr, Some(false));
            self.require(&holds, &site);
            if holds.as_bool() == Some(false) && self.is_running() {
                (self.state.live, self.failed_at) = (false, Some(site));
            }
            return self.leave(Jump::Return, boolean(true));
        }
        let mut value = self.initialize(result, Some(expr));
        if !self.is_running() || self.tolerant {
            return self.leave(Jump::Return, value);
        }
        if let (Op::Ite, [condition, then, otherwise]) = value.clone().parts() {
            if then.is(&Op::Failure) {
                self.require(&not(condition), &site);
                value = otherwise.clone();
            } else if otherwise.is(&Op::Failure) {
                self.require(condition, &site);
                value = then.clone();
            }
        }
        let success = if &*result.name == "bool" { boolean(true) } else { int(0) };
        let is_status = result.name.ends_with("Status") && result.pointers == 0;
        let refused = if is_status || &*result.name == "bool" {
            eq(&value, &success).as_bool() != Some(true)
        } else {
            value.is(&Op::Null) || value.as_int().is_some_and(|code| code < 0)
        };
        if value.is(&Op::Failure) || (self.state.errored && refused && !self.hands_over(&value)) {
            self.state.live = false;
            self.failed_at = Some(site);
        }
        self.leave(Jump::Return, value);
    }
}

/// `!x` or `x == false`.
fn negates(expr: &Expr) -> bool {
    match expr {
        Expr::Binary("==", _, right) => matches!(**right, Expr::Bool(false)),
        _ => true,
    }
}

/// `if (status != SUCCESS) return status;`
fn passes_status_on(condition: &Expr, then: &Stmt) -> bool {
    let (left, right) = match condition {
        Expr::Binary("!=", left, right) => (left, right),
        Expr::Unary("!", inner) => match &**inner {
            Expr::Binary("==", left, right) => (left, right),
            _ => return false,
        },
        _ => return false,
    };
    let (Some(left), Some(right)) = (left.simple_name(), right.simple_name()) else { return false };
    let status = if left.ends_with("SUCCESS") { right } else { left };
    let mut returned = false;
    then.walk(&mut |stmt| {
        returned |= matches!(&*stmt.kind, StmtKind::Return(Some(value)) if value.simple_name() == Some(status))
    });
    returned && (left.ends_with("SUCCESS") || right.ends_with("SUCCESS"))
}
