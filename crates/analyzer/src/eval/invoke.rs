//! Choosing among overloads, and running the one that fits.

use std::sync::Arc;

use super::construct::{Family, family};
use super::paths::Jump;
use super::state::{Call, Operand, Place};
use super::{Frame, Machine};
use crate::cpp::ast::{Expr, Function, Type};
use crate::symbolic::{Op, Sort, Term, int, is_sequence, is_text, null, unknown};

impl Machine<'_> {
    pub(super) fn call_best(
        &mut self,
        candidates: &[Arc<Function>],
        this: Option<Place>,
        call: &Call,
    ) -> Option<Operand> {
        let function = self.choose(candidates, &call.args)?;
        let bound: Vec<Type> = call.name.template_args.iter().map(|ty| self.resolve(ty)).collect();
        let setup = |frame: &mut Frame| {
            frame.this = this;
            frame.generics = function.template_params.iter().cloned().zip(bound).collect();
            frame.must_succeed = call.must_succeed && &*function.result.name == "bool";
        };
        let run = |machine: &mut Self| machine.invoke(&function, candidates, call.args.clone(), setup);
        Some(Operand::Value(if &*function.name == "IsCapable" { self.ask_capability(run) } else { run(self) }))
    }

    /// The definition whose parameters fit the arguments best; the first among equals.
    pub(super) fn choose(&self, candidates: &[Arc<Function>], args: &[Operand]) -> Option<Arc<Function>> {
        let misfits = |function: &Function| {
            function.params.iter().zip(args).filter(|(param, arg)| !fits(&param.ty, &self.load(arg))).count()
        };
        let defined =
            candidates.iter().filter(|function| function.body.is_some() && accepts(function, candidates, args.len()));
        defined.min_by_key(|function| (misfits(function), function.variadic)).cloned()
    }

    /// Runs a function. `declarations` may hold a prototype with its default arguments.
    pub(super) fn invoke(
        &mut self,
        function: &Arc<Function>,
        declarations: &[Arc<Function>],
        args: Vec<Operand>,
        setup: impl FnOnce(&mut Frame),
    ) -> Term {
        // Variadic helpers only ever build messages, and recursion over open values has no end.
        let depth = self
            .frames
            .iter()
            .filter(|frame| frame.function.as_ref().is_some_and(|open| Arc::ptr_eq(open, function)))
            .count();
        let Some(body) = function.body.as_ref().filter(|_| !function.variadic && depth < 3) else {
            return unknown(&format!("{} is variadic or recursive", function.name));
        };
        if !function.site.file.is_builtin() && !self.outcome.functions.iter().any(|seen| Arc::ptr_eq(seen, function)) {
            self.outcome.functions.push(function.clone());
        }
        let scopes = function.namespaces.iter().chain(&function.owner).cloned().collect();
        let mut frame = Frame { function: Some(function.clone()), ..Frame::at(function.site.clone(), scopes) };
        setup(&mut frame);
        self.in_frame(frame, |machine| {
            let (fork, cells, errored) =
                (machine.fork(), machine.state.cells.len(), std::mem::take(&mut machine.state.errored));
            for (at, param) in function.params.iter().enumerate() {
                let operand = match args.get(at) {
                    Some(Operand::Place(place)) if param.ty.pointers > 0 && is_array(&machine.state.load(place)) => {
                        Operand::Value(Term::raw(Op::Cursor, vec![place.pointer(), int(0)]))
                    }
                    Some(arg @ Operand::Place(_)) if param.ty.is_reference || param.ty.extent.is_some() => arg.clone(),
                    Some(arg) => Operand::Value(machine.convert(&param.ty, machine.load(arg))),
                    None => Operand::Value(machine.initialize(&param.ty, default_of(function, declarations, at))),
                };
                machine.bind(param, operand);
            }
            if function.owner.as_ref() == Some(&function.name) {
                machine.run_initializers(function);
            }
            machine.run(body);
            machine.leave(Jump::Return, null());
            let value = machine.gather(&fork, Jump::Return);
            machine.exits.truncate(fork.exits);
            machine.state.release_from(cells);
            machine.state.errored = errored;
            value
        })
    }
}

/// A sequence where a pointer is expected can only be a C array.
fn is_array(value: &Term) -> bool {
    matches!(value.op(), Op::List | Op::Splice | Op::Each | Op::Concat | Op::Slice)
}

fn default_of<'f>(function: &'f Function, declarations: &'f [Arc<Function>], at: usize) -> Option<&'f Expr> {
    let same_arity = declarations.iter().filter(|other| other.params.len() == function.params.len());
    std::iter::once(function).chain(same_arity.map(|other| &**other)).find_map(|other| other.params[at].init.as_ref())
}

pub(super) fn accepts(function: &Function, declarations: &[Arc<Function>], count: usize) -> bool {
    (count <= function.params.len() || function.variadic)
        && (count..function.params.len()).all(|at| default_of(function, declarations, at).is_some())
}

fn fits(ty: &Type, value: &Term) -> bool {
    let family = family(ty);
    match value.parts() {
        (Op::Ite, [_, arm, _]) if !arm.is(&Op::Null) => fits(ty, arm),
        (Op::TensorList(_), _) => &*ty.name == "aclTensorList",
        (Op::Tensor(_) | Op::Computed(_) | Op::Variant, _) => {
            ty.pointers > 0 && (ty.name.ends_with("Tensor") || ty.name.ends_with("Desc"))
        }
        (Op::Boxed, [inner]) if matches!(inner.op(), Op::Param(_, Sort::List)) => {
            ty.pointers > 0 && !matches!(&*ty.name, "aclTensor" | "aclScalar")
        }
        (Op::Pointer(_) | Op::Boxed | Op::Cursor | Op::Handle(_), _) => ty.pointers > 0 && &*ty.name != "aclTensor",
        (Op::Record(class), _) => *class == ty.name,
        _ if is_text(value) => family == Family::Text,
        (Op::DtypeOf, _) => family == Family::Dtype,
        (Op::Unknown(_) | Op::Null | Op::Ite | Op::Carried(_), _) => true,
        _ if is_sequence(value) => family == Family::Sequence,
        _ => ty.pointers == 0 && !matches!(family, Family::Sequence | Family::Text | Family::Map),
    }
}
