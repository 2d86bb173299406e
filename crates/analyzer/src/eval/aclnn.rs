//! Running an aclnn entry point, and following its tensors to the launch of the operator.

use std::sync::Arc;

use anyhow::Result;

use super::construct::{Family, family};
use super::level_0::is_level_0;
use super::state::{Call, Operand};
use super::{Launch, Machine, Outcome, Phase};
use crate::cpp::ast::{Function, Variable};
use crate::symbolic::*;

/// What stands for a parameter of an entry point; `None` for the workspace size and the executor.
pub fn parameter_term(param: &Variable) -> Option<Term> {
    let tensor = TensorName { name: param.name.clone(), is_output: false };
    let sort = match (&*param.ty.name, family(&param.ty)) {
        ("aclTensor", _) => return Some(Term::leaf(Op::Tensor(tensor))),
        ("aclTensorList", _) => return Some(Term::leaf(Op::TensorList(tensor))),
        ("aclIntArray" | "aclFloatArray" | "aclBoolArray" | "aclScalarList", _) => Sort::List,
        ("aclScalar", _) | (_, Family::Real) => Sort::Float,
        (_, Family::Text) => Sort::Text,
        (_, Family::Bool) => Sort::Bool,
        _ if param.ty.pointers > 0 => return None,
        _ => Sort::Int,
    };
    Some(Term::leaf(Op::Param(param.name.clone(), sort)))
}

fn argument_for(param: &Variable) -> Term {
    let Some(subject) = parameter_term(param) else { return boxed(unknown("it is an out-parameter")) };
    let pointer = match subject.op() {
        _ if param.ty.pointers == 0 => return subject,
        Op::Param(_, Sort::List | Sort::Float) => boxed(subject.clone()),
        _ => subject.clone(),
    };
    ite(&property(Op::Present, &subject), &pointer, &null())
}

impl Machine<'_> {
    pub fn run_entry_point(mut self, function: &Arc<Function>) -> Result<Outcome> {
        let args = function.params.iter().map(|param| Operand::Value(argument_for(param))).collect();
        let status = self.invoke(function, &[], args, |_| {});
        if !is_level_0(function) {
            self.require_success(&status);
        }
        self.finish()
    }

    pub(super) fn call_aclnn_function(&mut self, call: &Call) -> Option<Operand> {
        if self.phase != Phase::Aclnn {
            return None;
        }
        let (name, args) = (&*call.name.name, self.load_all(&call.args));
        Some(Operand::Value(match (name, &args[..]) {
            ("OP_INPUT" | "OP_OUTPUT" | "OP_ATTR" | "OP_ATTR_NAMES", _) => list(vec![text(name), list(args)]),
            ("__launch", [on_ai_cpu, op_type, parts @ ..]) => {
                match op_type.as_str() {
                    Some(own) if *own == self.world.op_type => self.record_listed_launch(parts, on_ai_cpu),
                    other => self.note_detour(format!("it launches {}", other.map_or("another operator", |name| name))),
                }
                int(0)
            }
            _ => return self.call_level_0(call, &args),
        }))
    }

    /// The function that the build generates takes the inputs, the attributes, and the outputs that are not inputs.
    pub(super) fn call_generated_api(&mut self, call: &Call) -> Option<Operand> {
        let world = self.world;
        let op_type = call.name.name.strip_prefix("aclnn")?.strip_suffix("GetWorkspaceSize")?;
        if self.phase != Phase::Aclnn || op_type.strip_prefix("Inner").unwrap_or(op_type) != &*world.op_type {
            return None;
        }
        let mut args = call.args.iter().map(|arg| self.load(arg));
        let inputs: Vec<Term> = args.by_ref().take(world.inputs.len()).collect();
        let attributes: Vec<Term> = args.by_ref().take(world.attributes.len()).collect();
        let outputs =
            world.outputs.iter().map(|output| match world.inputs.iter().position(|input| input.name == output.name) {
                Some(at) => inputs.get(at).cloned(),
                None => args.next(),
            });
        let outputs: Vec<Term> = outputs.collect::<Option<_>>()?;
        (args.count() == 2).then(|| {
            self.record_launch([inputs, outputs, attributes], false);
            Operand::Value(int(0))
        })
    }

    fn record_listed_launch(&mut self, parts: &[Term], on_ai_cpu: &Term) {
        let part = |tag: &str| {
            let tagged = parts.iter().find(|part| part.args().first() == Some(&text(tag)));
            tagged.and_then(|part| part.args().get(1)).map(Term::args)
        };
        let [inputs, outputs, mut attributes] =
            ["OP_INPUT", "OP_OUTPUT", "OP_ATTR"].map(|tag| part(tag).unwrap_or_default().to_vec());
        // An AI CPU launch names its attributes, in any order.
        if let Some([names]) = part("OP_ATTR_NAMES") {
            let value_of =
                |name: &str| attributes.get(names.args().iter().position(|listed| *listed == text(name))?).cloned();
            attributes = self.world.attributes.iter().map(|(name, _)| value_of(name).unwrap_or_else(null)).collect();
        }
        self.record_launch([inputs, outputs, attributes], on_ai_cpu.as_bool() == Some(true));
    }

    fn record_launch(&mut self, arguments: [Vec<Term>; 3], on_ai_cpu: bool) {
        let mut pointee = |value: Term| match value.op() {
            Op::Boxed | Op::Pointer(_) => self.object_value(value),
            _ => value,
        };
        let [inputs, outputs, attributes] = arguments.map(|values| values.into_iter().map(&mut pointee).collect());
        let (guard, site, function) = (self.state.path.clone(), self.site(), self.level_0_function());
        self.outcome.launches.push(Launch { guard, site, function, on_ai_cpu, inputs, outputs, attributes });
    }
}
