//! The status that an aclnn entry point returns when one of its checks fails.

use super::Machine;
use crate::cpp::ast::{Expr, Stmt, StmtKind};

const STATUSES: [(&str, i32); 6] = [
    ("ACLNN_ERR_PARAM_NULLPTR", 161001),
    ("ACLNN_ERR_PARAM_INVALID", 161002),
    ("ACLNN_ERR_RUNTIME_ERROR", 361001),
    ("ACLNN_ERR_INNER", 561000),
    ("ACLNN_ERR_INNER_CREATE_EXECUTOR", 561101),
    ("ACLNN_ERR_INNER_NULLPTR", 561103),
];

/// Whether a status blames the library, and not the caller's arguments.
pub fn is_internal(status: Option<i32>) -> bool {
    status.is_some_and(|status| status >= 361000)
}

/// The status that a block ends by returning, if it names one.
pub fn returned_by(stmt: &Stmt) -> Option<i32> {
    match &*stmt.kind {
        StmtKind::Block(inner) => returned_by(inner.last()?),
        StmtKind::Breakable(inner) => returned_by(inner),
        StmtKind::Return(Some(Expr::Name(name))) => {
            STATUSES.iter().find(|(known, _)| **known == *name.name).map(|&(_, status)| status)
        }
        _ => None,
    }
}

/// Whether a condition compares a variable with success.
fn tests_earlier_status(condition: &Expr) -> bool {
    match condition {
        Expr::Unary("!", inner) => tests_earlier_status(inner),
        Expr::Binary("==" | "!=", left, right) => {
            matches!((&**left, &**right), (Expr::Name(_), Expr::Name(name)) if name.name.ends_with("SUCCESS"))
        }
        _ => false,
    }
}

impl Machine<'_> {
    /// After `status = Check(); if (status != SUCCESS) return OTHER;` the statuses that `Check` named may not get out.
    pub(super) fn doubt_replaced_statuses(&mut self, condition: &Expr, replacement: Option<i32>) {
        if replacement.is_some() && self.muted == 0 && tests_earlier_status(condition) {
            for requirement in &mut self.outcome.requirements {
                requirement.status = requirement.status.filter(|&status| Some(status) == replacement);
            }
        }
    }
}
