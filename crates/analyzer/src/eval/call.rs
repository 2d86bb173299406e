//! Calls: finding what a name or a value stands for, and what a function without source may do.

use std::sync::Arc;

use super::construct::{Family, family};
use super::invoke::accepts;
use super::state::{Call, Operand, Place};
use super::{Callable, Frame, Machine, context};
use crate::cpp::TOOLKIT;
use crate::cpp::ast::{Class, Expr, Function, Name, Symbol, Type};
use crate::cpp::lexer::is_upper_case;
use crate::symbolic::{Op, Term, is_sequence, unknown};

impl Machine<'_> {
    pub(super) fn call(&mut self, callee: &Expr, exprs: &[Expr], must_succeed: bool) -> Operand {
        if matches!(callee, Expr::Member(_, method) if &*method.name == "DoTilingImpl") && self.trial.is_none() {
            // The registry is known by what it does, so its own code is never read.
            let args: Vec<Operand> = exprs.iter().map(|arg| self.operand(arg)).collect();
            return Operand::Value(self.run_tiling_classes(args.get(1..).unwrap_or_default()));
        }
        let receiver = if let Expr::Member(receiver, _) = callee { Some(self.operand(receiver)) } else { None };
        let args = exprs.iter().map(|arg| self.operand(arg)).collect();
        let anonymous = Name { scope: None, name: "a function value".into(), template_args: Vec::new() };
        let name = if let Expr::Name(name) | Expr::Member(_, name) = callee { name } else { &anonymous };
        let call = Call { name, exprs, args, must_succeed };
        match (receiver, callee) {
            _ if !self.is_running() => Operand::Value(unknown("no path gets here")),
            (Some(receiver), _) => self.call_method(receiver, call),
            (None, Expr::Name(_)) => self.call_function(call),
            (None, _) => {
                let function = self.eval(callee);
                self.call_value(&function, call)
            }
        }
    }

    fn call_value(&mut self, function: &Term, call: Call) -> Operand {
        if let (Op::Ite, [condition, a, b]) = function.parts() {
            return Operand::Value(self.branch(&self.state.known.decide(condition), &mut |machine, holds| {
                let result = machine.call_value(if holds { a } else { b }, Call { args: call.args.clone(), ..call });
                machine.load(&result)
            }));
        }
        let Op::Callable(at) = function.op() else { return self.call_unknown(None, call) };
        match self.callables[*at].clone() {
            Callable::Named(name) => self.call_function(Call { name: &name, ..call }),
            Callable::Lambda { function, locals, this } => {
                let must_succeed = call.must_succeed && &*function.result.name == "bool";
                let setup =
                    |frame: &mut Frame| (frame.locals, frame.this, frame.must_succeed) = (locals, this, must_succeed);
                Operand::Value(self.invoke(&function, &[], call.args, setup))
            }
        }
    }

    fn call_function(&mut self, call: Call) -> Operand {
        if let Some(variable) = self.variable(call.name) {
            return self.call_value(&self.load(&variable), call);
        }
        if let Some(result) = self
            .call_builtin(&call)
            .or_else(|| self.call_aclnn_function(&call))
            .or_else(|| self.call_case_transform(&call))
        {
            return result;
        }
        let (files, this) = (self.visible_files(), self.frame().this.clone());
        let own_class = this.as_ref().and_then(|this| class_of(&self.state.load(this)));
        let owner = self.frame().function.as_ref().and_then(|function| function.owner.clone());
        if let Some(class) = call.name.scope.clone().or(own_class).or(owner)
            && let Some(result) = self.call_member(&class, this.clone(), &call)
        {
            return result;
        }
        if let Some(result) = this.and_then(|this| self.call_op_def(&Operand::Place(this), &call)) {
            return result;
        }
        let candidates = self.free_functions(call.name);
        if let Some(result) = self.call_best(&candidates, None, &call) {
            return result;
        }
        let ty = self.resolve(&Type {
            name: call.name.name.clone(),
            args: call.name.template_args.clone(),
            ..Type::default()
        });
        if family(&ty) != Family::Other || &*ty.name == "OpAICoreConfig" || self.scope.class(&files, &ty.name).is_some()
        {
            return Operand::Value(self.construct(&ty, call.args, false));
        }
        if let Some(global) = self.global(call.name) {
            let function = self.value_of(&global);
            return self.call_value(&function, call);
        }
        let toolkit = TOOLKIT.functions.get(&call.name.name).cloned().unwrap_or_default();
        let toolkit: Vec<_> = toolkit.into_iter().filter(|function| function.owner.is_none()).collect();
        let result = self.call_best(&toolkit, None, &call).or_else(|| self.call_library(&call));
        let result = result.or_else(|| self.call_generated_api(&call));
        result.unwrap_or_else(|| self.call_unknown(None, call))
    }

    pub(super) fn free_functions(&mut self, name: &Name) -> Vec<Arc<Function>> {
        let files = self.visible_files();
        for file in &files {
            let mut found = self.scope.functions(file, &name.name).to_vec();
            found.retain(|function| {
                let is_method = function.owner.as_ref().is_some_and(|owner| self.scope.class(&files, owner).is_some());
                let in_scope =
                    |scope: &Symbol| function.namespaces.contains(scope) || function.owner.as_ref() == Some(scope);
                !is_method && name.scope.as_ref().is_none_or(in_scope)
            });
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn call_method(&mut self, receiver: Operand, call: Call) -> Operand {
        if let Some(result) = self.call_platform(&call).or_else(|| self.call_executor(&call)) {
            return result;
        }
        let object = self.object(receiver);
        let value = self.load(&object);
        if value.is_platform() {
            return self.ask_platform(&call);
        }
        if &*call.name.name == "second" {
            return self.call_value(&self.load(&object.field(&call.name.name)), call);
        }
        if let Some(class) = class_of(&value) {
            let this = self.place_of(object.clone());
            let class = call.name.scope.clone().unwrap_or(class);
            if let Some(result) = self
                .call_member(&class, Some(this.clone()), &call)
                .or_else(|| self.call_op_def(&Operand::Place(this), &call))
            {
                return result;
            }
            match value.field(&call.name.name) {
                Some(stored) if matches!(stored.op(), Op::Callable(_)) => return self.call_value(stored, call),
                Some(stored) if call.args.is_empty() => return Operand::Value(stored.clone()),
                None if &*call.name.name == "get" => return object,
                _ => return self.call_unknown(None, call),
            }
        }
        let result = self.call_framework(&value, &call).or_else(|| self.call_container(&object, &call));
        result.unwrap_or_else(|| self.call_unknown(Some(object), call))
    }

    /// Calls a method as the most derived class from `class` upward defines it.
    pub(super) fn call_member(&mut self, class: &Symbol, this: Option<Place>, call: &Call) -> Option<Operand> {
        let files = self.visible_files();
        let lineage = self.scope.lineage(&files, class);
        let mut overloads = lineage
            .iter()
            .filter(|class| class.name != call.name.name)
            .map(|class| self.methods_of(class, &call.name.name));
        let candidates =
            overloads.find(|found| found.iter().any(|function| accepts(function, found, call.args.len())))?;
        self.call_best(&candidates, this, call)
            .or_else(|| Some(self.call_unknown(None, Call { args: call.args.clone(), ..*call })))
    }

    pub(super) fn methods_of(&mut self, class: &Class, name: &Symbol) -> Vec<Arc<Function>> {
        let mut found: Vec<Arc<Function>> = Vec::new();
        for file in [class.file.clone()].iter().chain(&self.visible_files()) {
            found.extend(
                self.scope
                    .functions(file, name)
                    .iter()
                    .filter(|function| function.owner.as_ref() == Some(&class.name))
                    .cloned(),
            );
            if found.is_empty() || found.iter().any(|function| function.body.is_some()) {
                break;
            }
        }
        found
    }

    /// A function with no source may write through anything that it is given.
    pub(super) fn call_unknown(&mut self, receiver: Option<Operand>, call: Call) -> Operand {
        let name = &*call.name.name;
        let reason = format!("{name} is not defined in the repository");
        let only_reads = ["Is", "Check", "To", "to_", "set_", "__unknown"].iter().any(|start| name.starts_with(start))
            || name.ends_with("String")
            || name.ends_with("Str")
            || is_upper_case(name);
        if only_reads {
            return Operand::Value(unknown(&reason));
        }
        if let Some(receiver) = receiver.filter(|_| !name.starts_with("Get") && !name.starts_with("get")) {
            self.store(&receiver, unknown(&reason));
        }
        for (arg, expr) in call.args.iter().zip(call.exprs) {
            let locals = &self.frame().locals;
            let is_const = locals
                .iter()
                .rev()
                .find(|local| Some(&*local.name) == expr.simple_name())
                .is_some_and(|local| local.is_const);
            let value = self.load(arg);
            match value.op() {
                Op::Handle(_) if value == context::handle() && !name.starts_with("Get") => self.forget_outputs(&reason),
                _ if is_const => {}
                Op::Pointer(_) => {
                    let target = self.object(arg.clone());
                    self.store(&target, unknown(&reason));
                }
                Op::Cursor => {
                    let target = self.object(Operand::Value(value.args()[0].clone()));
                    self.store(&target, unknown(&reason));
                }
                Op::Record(_) => self.store(arg, unknown(&reason)),
                _ if value.is_constant() || (is_sequence(&value) && !matches!(value.op(), Op::TensorList(_))) => {
                    self.store(arg, unknown(&reason))
                }
                _ => {}
            }
        }
        Operand::Value(unknown(&reason))
    }
}

fn class_of(value: &Term) -> Option<Symbol> {
    if let Op::Record(class) = value.op() { Some(class.clone()) } else { None }
}
