//! Changing the case of a string, which C++ does one character at a time.

use super::Machine;
use super::state::{Call, Operand};
use crate::cpp::ast::{Expr, Stmt, StmtKind};
use crate::symbolic::{Op, apply, is_text, null};

/// The function that `toupper` or `tolower` amounts to, if `expr` names or calls one, through casts or a lambda.
fn case_function(expr: &Expr) -> Option<&'static str> {
    match expr {
        Expr::Convert(_, inner) => case_function(inner),
        Expr::Lambda(function) => match only_statement(function.body.as_ref()?) {
            StmtKind::Return(Some(result)) => case_function(result),
            _ => None,
        },
        _ => match expr.called_name().or(expr.simple_name())? {
            "toupper" => Some("upper"),
            "tolower" => Some("lower"),
            _ => None,
        },
    }
}

fn only_statement(body: &Stmt) -> &StmtKind {
    match &*body.kind {
        StmtKind::Block(inner) if inner.len() == 1 => only_statement(&inner[0]),
        other => other,
    }
}

impl Machine<'_> {
    fn change_case(&mut self, string: &Operand, function: &'static str) -> bool {
        let value = self.load(string);
        is_text(&value) && {
            self.store(string, apply(function, vec![value]));
            true
        }
    }

    /// Says whether the loop is one that changes the case of a string, over `range` or by index, and if so runs it.
    pub(super) fn change_case_in_loop(&mut self, range: Option<&Expr>, body: &Stmt) -> bool {
        let StmtKind::Expr(Expr::Assign("", target, value)) = only_statement(body) else { return false };
        let indexed = if let Expr::Index(string, _) = &**target { Some(&**string) } else { None };
        let Some((function, string)) = case_function(value).zip(range.or(indexed)) else { return false };
        let string = self.operand(string);
        self.change_case(&string, function)
    }

    /// `std::transform(s.begin(), s.end(), s.begin(), toupper)`.
    pub(super) fn call_case_transform(&mut self, call: &Call) -> Option<Operand> {
        let ("transform", [from, _, to, _]) = (&*call.name.name, &call.args[..]) else { return None };
        let start = Some(self.load(from)).filter(|start| start.is(&Op::Cursor) && *start == self.load(to))?;
        let string = self.object(Operand::Value(start.args()[0].clone()));
        self.change_case(&string, case_function(call.exprs.get(3)?)?).then(|| Operand::Value(null()))
    }
}
