//! What pointers, iterators and subscripts lead to.

use super::Machine;
use super::state::{Operand, Place};
use crate::symbolic::*;

impl Machine<'_> {
    /// What a pointer points to; `None` for anything else.
    pub(super) fn dereference(&mut self, pointer: &Operand) -> Option<Operand> {
        let value = self.load(pointer);
        Some(match value.parts() {
            (Op::Pointer(cell), steps) => Operand::Place(Place { cell: *cell, steps: steps.to_vec() }),
            (Op::Boxed, [inner]) => Operand::Value(inner.clone()),
            (Op::Cursor, [base, at]) => self.object(Operand::Value(base.clone())).then(at.clone()),
            (Op::Ite, [_, given, absent] | [_, absent, given]) if absent.is(&Op::Null) => {
                let given = Operand::Value(given.clone());
                self.dereference(&given).unwrap_or(given)
            }
            (Op::Ite, [condition, a, b]) => {
                let [a, b] = [a, b].map(|arm| Operand::Value(arm.clone()));
                let [x, y] = [&a, &b].map(|arm| self.dereference(arm));
                if x.is_none() && y.is_none() {
                    return None;
                }
                Operand::Value(ite(condition, &self.load(&x.unwrap_or(a)), &self.load(&y.unwrap_or(b))))
            }
            (Op::Null, _) => Operand::Value(unknown("a null pointer is read")),
            _ => return None,
        })
    }

    /// The object behind any number of pointers. Smart pointers are kept as their objects, so `.` and `->` agree.
    pub(super) fn object(&mut self, mut operand: Operand) -> Operand {
        for _ in 0..3 {
            match self.dereference(&operand) {
                Some(inner) => operand = inner,
                None => break,
            }
        }
        operand
    }

    pub(super) fn object_value(&mut self, pointer: Term) -> Term {
        let object = self.object(Operand::Value(pointer));
        self.load(&object)
    }

    pub(super) fn element(&mut self, base: Operand, at: Term) -> Operand {
        let value = self.load(&base);
        match value.parts() {
            (Op::Cursor, [array, offset]) => self.object(Operand::Value(array.clone())).then(add(offset, &at)),
            (Op::Map, entries) => {
                let found = position(&value, &at);
                if found == len(&value) {
                    let entry = list(vec![at, unknown("a map has no such key")]);
                    self.store(&base, Term::raw(Op::Map, entries.iter().cloned().chain([entry]).collect()));
                }
                base.then(found).then(int(1))
            }
            (Op::Ite, [condition, a, b]) if !is_sequence(&value) && !a.is(&Op::Null) && !b.is(&Op::Null) => {
                let [a, b] = [a, b].map(|arm| self.element(Operand::Value(arm.clone()), at.clone()));
                Operand::Value(ite(condition, &self.load(&a), &self.load(&b)))
            }
            (Op::Ite, [_, given, absent] | [_, absent, given]) if absent.is(&Op::Null) => {
                self.element(Operand::Value(given.clone()), at)
            }
            _ => match self.dereference(&base) {
                Some(only) if at.as_int() == Some(0) && !is_sequence(&self.load(&only)) => only,
                Some(array) => array.then(at),
                None => base.then(at),
            },
        }
    }
}
