//! Running an aclnn entry point, and following its tensors to the launch of the operator.

use std::sync::Arc;

use anyhow::Result;

use super::construct::{Family, family};
use super::context::is_tensor;
use super::state::{Call, Operand};
use super::{Machine, Outcome, Phase};
use crate::cpp::ast::{Function, Variable};
use crate::symbolic::*;

/// Level-0 operators that only rearrange their first argument.
const REARRANGERS: [&str; 14] = [
    "Reshape",
    "Transpose",
    "TransData",
    "TransDataSpecial",
    "ReFormat",
    "UnsqueezeNd",
    "SqueezeNd",
    "BroadcastTo",
    "Expand",
    "TensorMove",
    "Flatten",
    "Slice",
    "CreateView",
    "ConvertToTensor",
];

/// The arguments of one launch of the operator, in the registration's order.
#[derive(Default)]
pub struct Launch {
    pub inputs: Vec<Term>,
    pub outputs: Vec<Term>,
    pub attributes: Vec<Term>,
}

/// The parameters and newly allocated tensors that a tensor is made from.
pub fn origins(term: &Term) -> Vec<Term> {
    let mut found = match term.parts() {
        (Op::Tensor(_) | Op::TensorList(_) | Op::Param(..), _) | (Op::Computed(_), []) => return vec![term.clone()],
        (Op::Ite, [_, parts @ ..]) | (Op::Computed(_) | Op::Recast | Op::Boxed | Op::List | Op::Concat, parts) => {
            parts.iter().flat_map(origins).collect()
        }
        (Op::Index | Op::Slice | Op::Wrap | Op::Apply("int" | "float"), [inner, ..]) | (Op::Each, [.., inner]) => {
            origins(inner)
        }
        _ => Vec::new(),
    };
    let mut seen = Vec::new();
    found.retain(|origin| {
        !seen.contains(origin) && {
            seen.push(origin.clone());
            true
        }
    });
    found
}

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
        self.invoke(function, &[], args, |_| {});
        self.finish()
    }

    fn computed_from(&mut self, origins: Vec<Term>) -> Term {
        Term::raw(Op::Computed(self.fresh_id()), origins)
    }

    pub(super) fn call_aclnn_function(&mut self, call: &Call) -> Option<Operand> {
        if self.phase != Phase::Aclnn {
            return None;
        }
        let (name, args) = (&*call.name.name, call.args.iter().map(|arg| self.load(arg)).collect::<Vec<_>>());
        let in_level_0 = self.frame().scopes.iter().any(|scope| &**scope == "l0op");
        let is_level_0 = call.name.scope.as_deref() == Some("l0op");
        Some(Operand::Value(match (name, &args[..]) {
            ("OP_INPUT" | "OP_OUTPUT" | "OP_ATTR" | "OP_ATTR_NAMES", _) => list(vec![text(name), list(args)]),
            ("__launch", [op_type, parts @ ..]) => {
                if op_type.as_str() == Some(&self.world.op_type) {
                    self.record_launch(parts);
                }
                int(0)
            }
            _ if !is_level_0 && !in_level_0 => return None,
            ("Contiguous", [tensor, _]) => tensor.clone(),
            ("Cast" | "CastOnlyForConvBackward", [tensor, ..]) => Term::strict(Op::Recast, vec![tensor.clone()]),
            ("ViewCopy", [from, to, _]) => {
                self.outcome.copies.push((from.clone(), to.clone()));
                self.computed_from(origins(to))
            }
            _ if !is_level_0 => return None,
            _ => return Some(self.call_level_0(call, &args)),
        }))
    }

    /// Only this operator's own functions are followed. Their failures are internal, not checks of the caller's.
    fn call_level_0(&mut self, call: &Call, args: &[Term]) -> Operand {
        self.outcome.calls_operator |= call.name.name == self.world.op_type;
        let mut own = self.free_functions(call.name);
        let is_ours = call.name.name == self.world.op_type
            || own.iter().any(|function| function.site.file.path.starts_with(self.world.folder));
        own.retain(|_| is_ours);
        let before = self.state.clone();
        match self.muting(true, |machine| machine.call_best(&own, None, call)) {
            Some(result) if self.state.live => return result,
            _ => self.state = before,
        }
        let source = args.first().filter(|_| REARRANGERS.contains(&&*call.name.name));
        Operand::Value(self.computed_from(source.map(origins).unwrap_or_default()))
    }

    fn record_launch(&mut self, parts: &[Term]) {
        let part = |tag: &str| {
            parts.iter().find(|part| part.args().first() == Some(&text(tag))).and_then(|part| part.args().get(1))
        };
        let mut values = |tag: &str| -> Vec<Term> {
            let listed = part(tag).map(Term::args).unwrap_or_default();
            listed
                .iter()
                .map(|value| {
                    if value.is(&Op::Boxed) || matches!(value.op(), Op::Pointer(_)) {
                        self.object_value(value.clone())
                    } else {
                        value.clone()
                    }
                })
                .collect()
        };
        let mut launch =
            Launch { inputs: values("OP_INPUT"), outputs: values("OP_OUTPUT"), attributes: values("OP_ATTR") };
        // An AI CPU launch names its attributes, in any order.
        if let Some([names]) = part("OP_ATTR_NAMES").map(Term::args) {
            let value_of = |name: &str| {
                launch.attributes.get(names.args().iter().position(|listed| *listed == text(name))?).cloned()
            };
            launch.attributes =
                self.world.attributes.iter().map(|(name, _)| value_of(name).unwrap_or_else(null)).collect();
        }
        self.outcome.launches.push(launch);
    }

    /// The methods of `aclOpExecutor` that make tensors and arrays.
    pub(super) fn call_executor(&mut self, call: &Call) -> Option<Operand> {
        let name = &*call.name.name;
        if self.phase != Phase::Aclnn || !(name.starts_with("Alloc") || REARRANGERS.contains(&name)) {
            return None;
        }
        let first = self.load(call.args.first()?);
        let contents = match first.parts() {
            (Op::Cursor, [base, _]) => base.clone(),
            _ => first.clone(),
        };
        let contents = if is_tensor(&contents) { contents } else { self.object_value(contents) };
        Some(Operand::Value(match name {
            "AllocTensor" | "AllocHostTensor" => self.computed_from(Vec::new()),
            "AllocScalar" | "AllocIntArray" | "AllocFloatArray" | "AllocBoolArray" | "AllocTensorList" => {
                boxed(contents)
            }
            _ => self.computed_from(origins(&contents)),
        }))
    }
}
