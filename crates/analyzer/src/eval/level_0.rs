//! What an entry point does to its tensors on the way to the operator and back.

use std::rc::Rc;
use std::sync::Arc;

use super::state::{Call, Operand};
use super::{Delivery, Gap, Machine, Phase, Requirement};
use crate::cpp::ast::Function;
use crate::distinct::distinct;
use crate::symbolic::*;

/// Level-0 operators whose result is made of their first argument, though its shape is not followed.
const REARRANGERS: [&str; 10] = [
    "Transpose",
    "TransData",
    "TransDataSpecial",
    "UnsqueezeNd",
    "SqueezeNd",
    "BroadcastTo",
    "Expand",
    "Flatten",
    "Slice",
    "CreateView",
];

/// The parameters and newly allocated tensors that a tensor is made from.
pub fn origins(term: &Term) -> Vec<Term> {
    let found = match term.parts() {
        (Op::Tensor(_) | Op::TensorList(_) | Op::Param(..), _) | (Op::Computed(_), []) => return vec![term.clone()],
        (Op::Ite, [_, parts @ ..]) | (Op::Computed(_) | Op::Boxed | Op::List | Op::Concat, parts) => {
            parts.iter().flat_map(origins).collect()
        }
        (Op::Variant | Op::Index | Op::Slice | Op::Wrap | Op::Apply("int" | "float"), [inner, ..])
        | (Op::Each, [.., inner]) => origins(inner),
        _ => Vec::new(),
    };
    distinct(found.into_iter())
}

pub fn is_level_0(function: &Function) -> bool {
    function.namespaces.iter().chain(&function.owner).any(|scope| &**scope == "l0op")
}

/// The sizes, with the one that is given as -1 worked out.
fn reshaped(sizes: &Term, count: &Term) -> Term {
    let open = int(-1);
    if !sizes.is(&Op::List) {
        return sizes.clone();
    }
    let rest = apply("prod", vec![list(sizes.args().iter().filter(|size| **size != open).cloned().collect())]);
    list(sizes.args().iter().map(|size| if *size == open { div(count, &rest) } else { size.clone() }).collect())
}

impl Machine<'_> {
    /// The outermost level-0 function that is running.
    pub(super) fn level_0_function(&self) -> Option<Arc<Function>> {
        self.frames.iter().filter_map(|frame| frame.function.as_ref()).find(|function| is_level_0(function)).cloned()
    }

    pub(super) fn note_detour(&mut self, reason: String) {
        self.outcome.detours.push((self.state.path.clone(), Gap::new(&self.site(), reason)));
    }

    fn require_internally(&mut self, condition: Term) {
        let (guard, site) = (self.state.path.clone(), self.site());
        let condition = self.state.known.decide(&condition);
        self.outcome.internal.push(Requirement { guard, condition, site, status: None });
    }

    fn computed_from(&mut self, origins: Vec<Term>) -> Term {
        Term::raw(Op::Computed(self.fresh_id()), origins)
    }

    pub(super) fn call_level_0(&mut self, call: &Call, args: &[Term]) -> Option<Operand> {
        let is_qualified = call.name.scope.as_deref() == Some("l0op");
        if !is_qualified && self.level_0_function().is_none() {
            return None;
        }
        self.outcome.rearranges |= &*call.name.name == "Reshape" || REARRANGERS.contains(&&*call.name.name);
        if let Some(result) = self.convert_tensor(&call.name.name, args) {
            return Some(Operand::Value(result));
        }
        is_qualified.then(|| self.call_operator(call, args))
    }

    /// The level-0 functions that only copy, cast or rearrange a tensor.
    fn convert_tensor(&mut self, name: &str, args: &[Term]) -> Option<Term> {
        let (tensor, second) = (args.first()?, args.get(1)?);
        let shape = property(Op::ShapeOf, tensor);
        let with_shape = |shape: Term| with_property(tensor, Op::ShapeOf, shape);
        Some(match (name, args.len()) {
            ("Contiguous" | "TensorMove", 2) => tensor.clone(),
            ("Cast" | "CastOnlyForConvBackward", 3) => with_property(tensor, Op::DtypeOf, second.clone()),
            ("ReFormat", 2 | 3) => with_property(tensor, Op::FormatOf, second.clone()),
            ("ViewCopy", 3) => {
                let (guard, site) = (self.state.path.clone(), self.site());
                self.outcome.deliveries.push(Delivery { guard, site, from: tensor.clone(), to: second.clone() });
                when_given(second).clone()
            }
            ("Reshape", 3) => {
                let count = element_count(tensor);
                let sizes = reshaped(&self.object_value(second.clone()), &count);
                self.require_internally(eq(&apply("prod", vec![sizes.clone()]), &count));
                with_shape(sizes)
            }
            ("Transpose", 3) => {
                let (order, axis) = (self.object_value(second.clone()), Term::leaf(Op::Var(self.fresh_id(), true)));
                self.require_internally(eq(&len(&order), &len(&shape)));
                with_shape(each(&axis, &int(0), &len(&order), &list(vec![index(&shape, &index(&order, &axis))])))
            }
            ("UnsqueezeNd" | "SqueezeNd", 3) => {
                let axes = self.object_value(second.clone());
                let [axis] = operands(&Op::List, &axes) else { return None };
                let grows = name == "UnsqueezeNd";
                let axis = match axis.as_int()? {
                    back @ ..0 => plus(&len(&shape), back + i64::from(grows)),
                    _ => axis.clone(),
                };
                self.require_internally(lt(&axis, &plus(&len(&shape), grows.into())));
                if grows {
                    return Some(with_shape(insert(&shape, &axis, 0, list(vec![int(1)]))));
                }
                self.require_internally(eq(&index(&shape, &axis), &int(1)));
                with_shape(insert(&shape, &axis, 1, list(Vec::new())))
            }
            _ => return None,
        })
    }

    /// Only this operator's own functions are followed. Their failures are internal, not checks of the caller's.
    fn call_operator(&mut self, call: &Call, args: &[Term]) -> Operand {
        let name = &call.name.name;
        self.outcome.calls_operator |= *name == self.world.op_type;
        let mut own = self.free_functions(call.name);
        let is_ours = *name == self.world.op_type
            || own.iter().any(|function| function.site.file.path.starts_with(self.world.folder));
        own.retain(|_| is_ours);
        let (before, muted, refusal) = (self.state.clone(), std::mem::take(&mut self.muted), self.refusal.take());
        let (requirements, lost) = (self.outcome.requirements.len(), self.outcome.lost_checks.len());
        let result = self.call_best(&own, None, call).filter(|_| self.state.live);
        (self.muted, self.refusal, self.state.known) = (muted, refusal, before.known.clone());
        self.outcome.internal.extend(self.outcome.requirements.split_off(requirements));
        let lost = self.outcome.lost_checks.split_off(lost);
        self.outcome.detours.extend(lost.into_iter().map(|gap| (before.path.clone(), gap)));
        result.unwrap_or_else(|| {
            self.state = before;
            self.note_detour(format!("l0op::{name} is not followed"));
            let source = args.first().filter(|_| REARRANGERS.contains(&&**name));
            Operand::Value(self.computed_from(source.map(origins).unwrap_or_default()))
        })
    }

    /// A setter changes the tensor for everyone who holds it.
    pub(super) fn alter_tensor(&mut self, tensor: &Term, setter: &str, value: &Term) -> Term {
        let changed = match setter {
            "SetViewShape" => Op::ShapeOf,
            "SetDataType" => Op::DtypeOf,
            "SetViewFormat" | "SetStorageFormat" => Op::FormatOf,
            "SetStorageShape" | "SetOriginalShape" | "SetOriginalFormat" => return null(),
            _ => {
                self.note_detour(format!("a tensor's {setter} is not followed"));
                return null();
            }
        };
        let altered = with_property(tensor, changed, value.clone());
        for cell in Rc::make_mut(&mut self.state.cells) {
            if when_given(cell) == tensor {
                *cell = ite(&truth(cell), &altered, &null());
            }
        }
        null()
    }

    /// The methods of `aclOpExecutor` that make tensors and arrays.
    pub(super) fn call_executor(&mut self, call: &Call) -> Option<Operand> {
        let name = &*call.name.name;
        if self.phase != Phase::Aclnn
            || !(name.starts_with("Alloc") || matches!(name, "CreateView" | "ConvertToTensor"))
        {
            return None;
        }
        let args = self.load_all(&call.args);
        let contents = match (args.first()?.parts(), args.get(1)) {
            ((Op::Cursor, _), Some(count)) => self.between(&args[0], &add(&args[0], count)),
            _ if is_tensor(&args[0]) => args[0].clone(),
            _ => self.object_value(args[0].clone()),
        };
        Some(Operand::Value(match (name, &args[..]) {
            ("AllocTensor" | "AllocHostTensor", _) => self.allocate_tensor(&args),
            ("AllocScalar", _) => boxed(contents),
            ("AllocIntArray" | "AllocFloatArray" | "AllocBoolArray" | "AllocTensorList", _) => {
                boxed(if is_sequence(&contents) || contents.is_unknown() { contents } else { list(vec![contents]) })
            }
            ("ConvertToTensor", [_, .., dtype]) => host_tensor(&contents, dtype.clone()),
            ("CreateView", [tensor, shape, _]) => with_property(tensor, Op::ShapeOf, shape.clone()),
            _ => {
                self.note_detour(format!("the executor's {name} is not followed"));
                self.computed_from(origins(&contents))
            }
        }))
    }

    /// The arguments are none, one or two shapes, the dtype, and the formats. Without a shape, inference is to set it.
    fn allocate_tensor(&mut self, args: &[Term]) -> Term {
        let fresh = self.computed_from(Vec::new());
        let is_shape = |arg: &&Term| is_sequence(arg) || arg.is_unknown();
        let shapes = match args.len() {
            3 if is_format(&args[1]) => 0,
            4.. => args.iter().take(2).take_while(is_shape).count(),
            _ => 1,
        };
        let inferred = Term::raw(Op::ShapeOf, vec![fresh.clone()]);
        let shape = shapes.checked_sub(1).map_or(inferred, |last| args[last].clone());
        let dtype = args.get(shapes).cloned().unwrap_or_else(|| unknown("no dtype is given"));
        let format = args.get(shapes + 1).cloned().unwrap_or_else(|| enumerator("FORMAT_ND"));
        Term::raw(Op::Variant, vec![fresh, shape, dtype, format])
    }
}

fn is_format(term: &Term) -> bool {
    match term.parts() {
        (Op::Enum(name), _) => name.starts_with("FORMAT_"),
        (Op::Ite, [_, a, b]) => is_format(a) || is_format(b),
        (op, _) => *op == Op::FormatOf,
    }
}
