//! The aclnn calls that op-plugin writes out in C++, as `EXEC_NPU_CMD(aclnnName, arguments...)`.

use std::sync::Arc;

use super::caller::{Argument, Caller};
use super::schema::Schema;
use super::unwrap::{innermost, literal, presence_test, unwrapped};
use crate::cpp::ast::{Expr, Function, StmtKind, Unit, Variable};
use crate::cpp::source::file_name;

const MAX_HELPER_DEPTH: usize = 3;

/// The torch functions of a file that reach `aclnn`, directly or through the file's helpers.
pub fn callers(unit: &Unit, aclnn: &str, schemas: &[&Schema]) -> Vec<Caller> {
    let mut functions: Vec<&Arc<Function>> =
        unit.functions.values().flatten().filter(|function| function.body.is_some()).collect();
    functions.sort_by_key(|function| (function.site.first, function.name.clone()));
    let caller = |function: &Arc<Function>| {
        let schema = schema_of(function, schemas)?;
        let names = function.params.iter().enumerate().map(|(at, param)| {
            let listed = schema.params.get(at).filter(|_| schema.params.len() == function.params.len());
            Argument::Parameter(listed.map_or_else(|| param.name.to_string(), |listed| listed.name.clone()))
        });
        let calls = Scope { unit, function, given: names.collect() }.calls(aclnn, 0);
        let (line, mut arguments) = calls.first()?.clone();
        // An argument that differs from call to call is chosen by the function.
        for (_, other) in &calls {
            arguments
                .iter_mut()
                .zip(other)
                .filter(|(own, other)| *own != *other)
                .for_each(|(own, _)| *own = Argument::Derived);
        }
        Some(Caller {
            schema: schema.clone(),
            arguments,
            source: format!("{}:{line}", file_name(&function.site.file.path)),
        })
    };
    functions.into_iter().filter_map(caller).collect()
}

fn schema_of<'s>(function: &Function, schemas: &[&'s Schema]) -> Option<&'s Schema> {
    let name = function.name.strip_suffix("_symint").unwrap_or(&function.name);
    let named = schemas.iter().filter(|schema| schema.name == name || Some(&*schema.name) == name.strip_suffix("_out"));
    let misfits = |schema: &Schema| {
        let kinds = schema.params.iter().zip(&function.params).filter(|(listed, own)| {
            let is_tensor =
                own.ty.name.contains("Tensor") || own.ty.args.iter().any(|inner| inner.name.contains("Tensor"));
            listed.is_tensor != is_tensor
        });
        (schema.params.len() != function.params.len(), kinds.count())
    };
    named.min_by_key(|schema| misfits(schema)).copied()
}

/// A function, with what its caller gave for each parameter.
struct Scope<'u> {
    unit: &'u Unit,
    function: &'u Function,
    given: Vec<Argument>,
}

impl Scope<'_> {
    fn calls(&self, aclnn: &str, depth: usize) -> Vec<(u32, Vec<Argument>)> {
        let (Some(body), mut found) = (&self.function.body, Vec::new()) else { return Vec::new() };
        body.walk_expressions(&mut |expr, stmt| {
            let (Expr::Call(callee, args), Some(name)) = (expr, expr.called_name()) else { return };
            let classified = |args: &[Expr]| args.iter().map(|arg| self.classify(arg, 0)).collect::<Vec<_>>();
            if is_launch(name) {
                if args.first().and_then(Expr::simple_name) == Some(aclnn) {
                    found.push((stmt.first, classified(&args[1..])));
                }
            } else if depth < MAX_HELPER_DEPTH
                && matches!(&**callee, Expr::Name(name) if name.scope.as_deref().is_none_or(|scope| scope == "op_api"))
            {
                let fits = |helper: &&Arc<Function>| {
                    helper.params.len() == args.len()
                        && helper.body.is_some()
                        && !std::ptr::eq(&***helper, self.function)
                };
                if let Some(helper) = self.unit.functions.get(name).into_iter().flatten().find(fits) {
                    found.extend(
                        Scope { unit: self.unit, function: helper, given: classified(args) }.calls(aclnn, depth + 1),
                    );
                }
            }
        });
        found
    }

    fn classify(&self, expr: &Expr, depth: usize) -> Argument {
        if let Some(argument) = literal(expr) {
            return argument;
        }
        if expr.called_name().is_some_and(|name| name.starts_with("apply_tensor")) {
            return Argument::Result;
        }
        if let Some(inner) = unwrapped(expr) {
            return match self.classify(inner, depth) {
                // The fallback takes the place of what is never given.
                Argument::Null if !matches!(expr, Expr::Convert(..)) => Argument::Derived,
                argument => argument,
            };
        }
        let Some(name) = expr.simple_name().filter(|_| depth < 8) else { return Argument::Derived };
        let (locals, is_assigned, is_lent) = self.uses_of(name);
        let param = self.function.params.iter().position(|param| &*param.name == name);
        let global = self.unit.globals.get(name).and_then(|found| found.first()).map(|global| &global.variable);
        let variable = match (&locals[..], param, global) {
            ([_], None, _) if is_assigned => return self.unwrapped_into(name, depth).unwrap_or(Argument::Derived),
            _ if is_assigned => return Argument::Derived,
            ([], Some(at), _) => return self.given[at].clone(),
            ([first, rest @ ..], None, _)
                if rest
                    .iter()
                    .all(|other| other.init.as_ref().and_then(literal) == first.init.as_ref().and_then(literal)) =>
            {
                *first
            }
            ([], None, Some(global)) => global,
            _ => return Argument::Derived,
        };
        let argument = match &variable.init {
            Some(init) => self.classify(init, depth + 1),
            None if matches!(&*variable.ty.name, "Tensor" | "optional") => Argument::Null,
            None => Argument::Derived,
        };
        // Another function may change a variable that it is lent.
        if is_lent && !variable.ty.is_const && matches!(argument, Argument::Fixed(_) | Argument::Null) {
            Argument::Derived
        } else {
            argument
        }
    }

    /// The parameter in `if (given.has_value()) name = given.value();`, if `name` is assigned nowhere else.
    fn unwrapped_into(&self, name: &str, depth: usize) -> Option<Argument> {
        let (body, mut assignments, mut found) = (self.function.body.as_ref()?, 0, None);
        body.walk_expressions(&mut |expr, _| {
            if let Expr::Assign(_, target, _) | Expr::PostStep(_, target) = expr {
                target.walk(&mut |part| assignments += usize::from(part.simple_name() == Some(name)));
            }
        });
        body.walk(&mut |stmt| {
            let StmtKind::If(condition, then, None) = &*stmt.kind else { return };
            let Some((optional, true)) = presence_test(condition) else { return };
            then.walk_expressions(&mut |expr, _| match expr {
                Expr::Assign("", target, value)
                    if target.simple_name() == Some(name) && innermost(value).simple_name() == Some(optional) =>
                {
                    found = Some(self.classify(value, depth + 1));
                }
                _ => {}
            });
        });
        found.filter(|argument| assignments == 1 && matches!(argument, Argument::Parameter(_)))
    }

    /// The local variables of this name, whether one is assigned to, and whether one is handed to another function.
    fn uses_of(&self, name: &str) -> (Vec<&Variable>, bool, bool) {
        let (mut locals, mut is_assigned, mut is_lent) = (Vec::new(), false, false);
        let is_it = |expr: &Expr| expr.simple_name() == Some(name);
        self.function.body.iter().for_each(|body| {
            body.walk(&mut |stmt| {
                if let StmtKind::Declare(variables) = &*stmt.kind {
                    locals.extend(variables.iter().filter(|variable| &*variable.name == name));
                }
            });
            body.walk_expressions(&mut |expr, _| match expr {
                Expr::Assign(_, target, _) | Expr::PostStep(_, target) => {
                    target.walk(&mut |part| is_assigned |= is_it(part))
                }
                Expr::Unary("&", target) | Expr::Member(target, _) => is_lent |= is_it(target),
                Expr::Call(_, args) if !expr.called_name().is_some_and(is_launch) => is_lent |= args.iter().any(is_it),
                _ => {}
            });
        });
        (locals, is_assigned, is_lent)
    }
}

fn is_launch(name: &str) -> bool {
    name.starts_with("EXEC_") && name.contains("NPU") && name.contains("CMD")
}
