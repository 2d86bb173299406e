//! Expressions other than calls.

use std::sync::Arc;

use super::state::Operand;
use super::{Callable, Frame, Machine, Phase};
use crate::cpp::ast::{Expr, Global, Name};
use crate::symbolic::*;

const MAX_FRAMES: usize = 48;

impl Machine<'_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Term {
        let operand = self.operand(expr);
        self.load(&operand)
    }

    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        if !self.step() {
            return Operand::Value(unknown("no path gets here"));
        }
        Operand::Value(match expr {
            Expr::Int(value) => int(*value),
            Expr::Float(value) => float(*value),
            Expr::Bool(value) => boolean(*value),
            Expr::Str(value) => text(value),
            Expr::Null => null(),
            Expr::Name(name) => return self.lookup(name),
            Expr::Unary("!", _) | Expr::Binary("&&" | "||", ..) => self.condition(expr, None),
            Expr::Unary(operator, inner) => return self.unary(operator, inner),
            Expr::Binary(",", first, second) => {
                self.operand(first);
                return self.operand(second);
            }
            Expr::Binary(operator, left, right) => binary(operator, &self.eval(left), &self.eval(right)),
            Expr::Assign(operator, target, value) => return self.assign(operator, target, value),
            Expr::PostStep(delta, target) => {
                let target = self.operand(target);
                let old = self.load(&target);
                self.store(&target, plus(&old, *delta));
                old
            }
            Expr::Conditional(parts) => {
                let condition = self.condition(&parts[0], None);
                self.branch(&condition, &mut |machine, holds| machine.eval(&parts[if holds { 1 } else { 2 }]))
            }
            Expr::Call(callee, args) => return self.call(callee, args, false),
            Expr::Member(_, member) if &*member.name == "short_soc_version" => self.soc_name(),
            Expr::Member(object, member) => {
                let object = self.operand(object);
                return self.object(object).field(&member.name);
            }
            Expr::Index(base, at) => {
                let (base, at) = (self.operand(base), self.eval(at));
                return self.element(base, at);
            }
            Expr::Braces(items) | Expr::Arguments(items) => list(items.iter().map(|item| self.eval(item)).collect()),
            Expr::Convert(ty, value) if ty.is_reference && !ty.is_const => return self.operand(value),
            Expr::Convert(ty, value) => self.initialize(ty, Some(value)),
            Expr::Lambda(function) => {
                let (locals, this) = (self.frame().locals.clone(), self.frame().this.clone());
                self.callable(Callable::Lambda { function: function.clone(), locals, this })
            }
            Expr::Unsupported(what) => unknown(&format!("{what} is not understood")),
        })
    }

    /// A local variable, or a field of `this`.
    pub(super) fn variable(&self, name: &Name) -> Option<Operand> {
        let frame = self.frame();
        if let Some(local) = frame.locals.iter().rev().find(|local| local.name == name.name && name.scope.is_none()) {
            return Some(Operand::Place(local.place.clone()));
        }
        let this = frame.this.as_ref()?;
        if &*name.name == "this" {
            return Some(Operand::Value(this.pointer()));
        }
        self.state.load(this).field(&name.name).map(|_| Operand::Place(this.field(&name.name)))
    }

    pub(super) fn global(&mut self, name: &Name) -> Option<Arc<Global>> {
        let (files, around) = (self.visible_files(), self.frame().scopes.clone());
        self.scope.global(&files, name, &around)
    }

    fn lookup(&mut self, name: &Name) -> Operand {
        if let Some(variable) = self.variable(name) {
            return variable;
        }
        let generic = self.frame().generics.iter().find(|(param, _)| *param == name.name).map(|(_, ty)| ty.clone());
        if let Some(argument) = generic {
            let value = match (argument.extent, argument.name.parse()) {
                (Some(value), _) => *value,
                (None, Ok(truth)) => Expr::Bool(truth),
                (None, Err(_)) => Expr::name(&argument.name),
            };
            if value.simple_name() != Some(&name.name) {
                return self.operand(&value);
            }
        }
        if let Some(constant) = self.toolkit_constant(name) {
            return Operand::Value(constant);
        }
        if let Some(global) = self.global(name) {
            return Operand::Value(self.value_of(&global));
        }
        if name.name.starts_with("FORMAT_") {
            return Operand::Value(enumerator(&name.name));
        }
        let is_function = self.visible_files().iter().any(|file| !self.scope.functions(file, &name.name).is_empty());
        Operand::Value(match is_function {
            true => self.callable(Callable::Named(name.clone())),
            false => unknown(&format!("{} is not defined in the repository", name.name)),
        })
    }

    pub(super) fn value_of(&mut self, global: &Arc<Global>) -> Term {
        if let Some(value) = self.globals.get(&Arc::as_ptr(global)) {
            return value.clone();
        }
        self.globals.insert(Arc::as_ptr(global), unknown("a constant is defined by itself"));
        let frame = Frame::at(global.site.clone(), global.scopes.clone());
        let value =
            self.in_frame(frame, |machine| machine.initialize(&global.variable.ty, global.variable.init.as_ref()));
        if self.is_running() {
            self.globals.insert(Arc::as_ptr(global), value.clone());
        } else {
            self.globals.remove(&Arc::as_ptr(global));
        }
        value
    }

    pub(super) fn in_frame(&mut self, frame: Frame, run: impl FnOnce(&mut Self) -> Term) -> Term {
        if self.frames.len() >= MAX_FRAMES {
            self.stop(&format!("calls nest deeper than {MAX_FRAMES} levels"));
            return unknown("calls nest too deep");
        }
        self.frames.push(frame);
        let value = run(self);
        self.frames.pop();
        value
    }

    fn unary(&mut self, operator: &str, inner: &Expr) -> Operand {
        let operand = self.operand(inner);
        if operator == "*" {
            return self.dereference(&operand).unwrap_or(operand);
        }
        let value = self.load(&operand);
        Operand::Value(match (operator, &operand, inner) {
            ("&", Operand::Place(place), Expr::Index(..))
                if !matches!(value.op(), Op::Record(_)) && !is_sequence(&value) =>
            {
                let mut array = place.clone();
                let at = array.steps.pop().unwrap_or_else(|| int(0));
                Term::raw(Op::Cursor, vec![array.pointer(), at])
            }
            ("&", Operand::Place(place), _) => place.pointer(),
            ("&", ..) if matches!(value.op(), Op::Callable(_)) => value,
            ("&", ..) => boxed(value),
            ("-", ..) => mul(&int(-1), &value),
            ("~", ..) => sub(&int(-1), &value),
            _ => value,
        })
    }

    fn assign(&mut self, operator: &str, target: &Expr, value: &Expr) -> Operand {
        let mut value = self.eval(value);
        if let (Some("tie"), Expr::Call(_, parts)) = (target.called_name(), target) {
            for (at, part) in parts.iter().enumerate() {
                let part = self.operand(part);
                self.store(&part, index(&value, &int(at as i64)));
            }
            return Operand::Value(value);
        }
        let operand = self.operand(target);
        if !operator.is_empty() {
            value = binary(operator, &self.load(&operand), &value);
        }
        match (&operand, target) {
            (Operand::Place(_), _) => self.store(&operand, value.clone()),
            (_, Expr::Name(name)) => {
                if let Some(global) = self.global(name) {
                    self.globals.insert(Arc::as_ptr(&global), unknown("a global variable is written"));
                }
            }
            (Operand::Value(old), Expr::Unary("*", _))
                if self.phase == Phase::Shapes && (old.is_unknown() || is_sequence(old)) && is_sequence(&value) =>
            {
                self.forget_outputs("a shape is written through a pointer that is not followed");
            }
            _ => {}
        }
        Operand::Value(value)
    }
}

fn binary(operator: &str, a: &Term, b: &Term) -> Term {
    match (operator, a.as_int(), b.as_int()) {
        ("+", ..) => add(a, b),
        ("-", ..) => sub(a, b),
        ("*", ..) => mul(a, b),
        ("/", ..) => div(a, b),
        ("%", ..) => rem(a, b),
        ("==", ..) => eq(a, b),
        ("!=", ..) => not(&eq(a, b)),
        // Elsewhere a normalised axis is taken as valid. This is the check that makes it so.
        ("<" | ">=", _, Some(0)) if a.is(&Op::Wrap) => binary(operator, &a.args()[0], &mul(&int(-1), &a.args()[1])),
        ("<", ..) => lt(a, b),
        (">", ..) => lt(b, a),
        ("<=", ..) => not(&lt(b, a)),
        (">=", ..) => not(&lt(a, b)),
        ("&", ..) if is_boolean(a) && is_boolean(b) => and(vec![a.clone(), b.clone()]),
        ("|", ..) if is_boolean(a) && is_boolean(b) => or(vec![a.clone(), b.clone()]),
        ("&", Some(x), Some(y)) => int(x & y),
        ("|", Some(x), Some(y)) => int(x | y),
        ("^", Some(x), Some(y)) => int(x ^ y),
        ("<<", _, Some(bits @ 0..63)) => mul(a, &int(1 << bits)),
        (">>", _, Some(bits @ 0..63)) => div(a, &int(1 << bits)),
        _ => unknown("bit operations on open values are not followed"),
    }
}
