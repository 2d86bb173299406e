//! The framework's side of inference and tiling: the context, and the tensors and attributes that it hands out.

use super::state::{Call, Operand, Place};
use super::{Machine, Phase, Slot};
use crate::model::ParamType;
use crate::symbolic::*;

pub fn handle() -> Term {
    Term::leaf(Op::Handle("context"))
}

impl Slot {
    pub fn term(&self, is_output: bool) -> Term {
        let name = TensorName { name: self.name.clone(), is_output };
        Term::leaf(if self.param_type == ParamType::Dynamic { Op::TensorList(name) } else { Op::Tensor(name) })
    }

    /// How many tensors it stands for. Code that counts positions takes an optional input as given.
    fn width(&self, is_output: bool) -> Term {
        if self.param_type == ParamType::Dynamic { len(&self.term(is_output)) } else { int(1) }
    }

    fn count(&self, is_output: bool) -> Term {
        match self.param_type {
            ParamType::Optional if !is_output => ite(&property(Op::Present, &self.term(false)), &int(1), &int(0)),
            _ => self.width(is_output),
        }
    }

    /// A view of one of its tensors, or null if an optional input is not given.
    fn member(&self, is_output: bool, at: &Term, view: impl Fn(&Term) -> Term) -> Term {
        let term = self.term(is_output);
        match self.param_type {
            ParamType::Dynamic if at.as_int().map_or(is_output, |at| at == 0) => view(&index(&term, at)),
            ParamType::Dynamic => ite(&lt(at, &len(&term)), &view(&index(&term, at)), &null()),
            ParamType::Optional if !is_output => ite(&property(Op::Present, &term), &view(&term), &null()),
            _ => view(&term),
        }
    }
}

/// The slot, and the position within it, that a position among all tensors refers to.
fn locate(slots: &[Slot], is_output: bool, position: &Term) -> Option<(usize, Term)> {
    let mut rest = position.clone();
    for (at, slot) in slots.iter().enumerate() {
        let width = slot.width(is_output);
        let inside = match slot.param_type {
            // Past a list of unknown length, only a position that counts that length is certain.
            ParamType::Dynamic if rest.as_int().is_some_and(|fixed| fixed > 0) && at + 1 < slots.len() => return None,
            ParamType::Dynamic => !rest.contains(&width) || at + 1 == slots.len(),
            _ => rest.as_int() == Some(0),
        };
        if inside {
            let others =
                |part: &Term| part.is(&Op::Len) && matches!(part.args()[0].op(), Op::TensorList(_)) && *part != width;
            return rest.find(&others).is_none().then_some((at, rest));
        }
        rest = sub(&rest, &width);
    }
    None
}

impl Machine<'_> {
    pub(super) fn assume_registered_dtypes(&mut self) {
        for slot in self.world.inputs.iter().filter(|slot| slot.param_type != ParamType::Dynamic) {
            let dtype = property(Op::DtypeOf, &slot.term(false));
            self.state.known.learn(&or(slot.dtypes.iter().map(|name| eq(&dtype, &enumerator(name))).collect()));
        }
    }

    pub(super) fn forget_outputs(&mut self, reason: &str) {
        for output in 0..self.world.outputs.len() {
            self.state.store(&Place::cell(output), unknown(reason));
        }
    }

    pub(super) fn call_framework(&mut self, object: &Term, call: &Call) -> Option<Operand> {
        let (name, args) = (&*call.name.name, self.load_all(&call.args));
        let result = match object.op() {
            Op::Handle(_) => self
                .call_context(name, &args)
                .unwrap_or_else(|| unknown(&format!("the context's {name} is not followed"))),
            _ if is_tensor(object) && self.phase == Phase::Aclnn && name.starts_with("Set") => {
                self.alter_tensor(object, name, args.first()?)
            }
            _ if is_tensor(object) => self.call_tensor(object, name),
            _ => return None,
        };
        Some(Operand::Value(result))
    }

    fn call_context(&mut self, name: &str, args: &[Term]) -> Option<Term> {
        let is_output = name.contains("Output");
        if let ("GetInputShape" | "GetInputTensor" | "GetInputDesc", [position]) = (name, args)
            && let (Op::Ite, [condition, a, b]) = position.parts()
        {
            return Some(self.branch(condition, &mut |machine, holds| {
                let position = machine.among_all_inputs(if holds { a } else { b });
                machine
                    .call_context(name, &[position])
                    .unwrap_or_else(|| unknown("it is not clear which input is read"))
            }));
        }
        let slots = if is_output { &self.world.outputs } else { &self.world.inputs };
        Some(match (name, args) {
            ("GetAttrs" | "GetComputeNodeInfo", []) => handle(),
            ("GetNodeType", []) => text(&self.world.op_type),
            ("GetPlatformInfo" | "GetCompileInfo" | "GetRawTilingData" | "GetWorkspaceSizes" | "GetNodeName", _) => {
                boxed(platform_value())
            }
            ("GetTilingData", []) => boxed(unknown("what is read back from the tiling data is not followed")),
            _ if self.phase == Phase::Tiling && name.starts_with("Set") => int(0),
            ("GetAttrNum", []) => int(self.world.attributes.len() as i64),
            ("GetIrInputsNum" | "GetIrOutputsNum", []) => int(slots.len() as i64),
            ("GetComputeNodeInputNum" | "GetComputeNodeOutputNum" | "GetInputsNum" | "GetOutputsNum", []) => {
                slots.iter().fold(int(0), |sum, slot| add(&sum, &slot.count(is_output)))
            }
            (
                "GetAttrPointer" | "GetInt" | "GetFloat" | "GetBool" | "GetStr" | "GetListInt" | "GetListFloat"
                | "GetListListInt",
                [at],
            ) => {
                let Some((name, sort)) = self.world.attributes.get(usize::try_from(at.as_int()?).ok()?) else {
                    return Some(unknown("it reads an attribute that is not registered"));
                };
                let attribute = Term::leaf(Op::Param(name.clone(), *sort));
                if *sort == Sort::Text { attribute } else { boxed(attribute) }
            }
            (_, [at]) if name.ends_with("InstanceInfo") => {
                let (before, from) = slots.split_at_checked(usize::try_from(at.as_int()?).ok()?)?;
                let start = before.iter().fold(int(0), |sum, slot| add(&sum, &slot.width(is_output)));
                let info =
                    Term::leaf(Op::Record("AnchorInstanceInfo".into())).with_field(&"GetInstanceStart".into(), start);
                boxed(info.with_field(&"GetInstanceNum".into(), from.first()?.count(is_output)))
            }
            ("SetOutputDataType", [at, dtype]) => {
                match self.output_place(at) {
                    Some(place) => self.store(&Operand::Place(place), dtype.clone()),
                    None if at.as_int().is_some() => {}
                    None => self.forget_outputs("it is not clear which output is written"),
                }
                int(0)
            }
            ("GetOutputShape", [at]) if self.phase == Phase::Shapes => {
                let place = self.output_place(at)?;
                match &place.steps[..] {
                    // Code learns the length of a list by asking for the output at a computed position.
                    [within]
                        if !within.is_constant() && within.find(&|part| matches!(part.op(), Op::Var(..))).is_none() =>
                    {
                        ite(&lt(within, &slots[place.cell].width(true)), &place.pointer(), &null())
                    }
                    _ => place.pointer(),
                }
            }
            (_, [at, member @ ..]) if name.starts_with("Get") && (is_output || name.contains("Input")) => {
                let by_slot = ["Optional", "Required", "Dynamic"].iter().any(|word| name.contains(word));
                let (slot, within) = match by_slot {
                    true => (usize::try_from(at.as_int()?).ok()?, member.first().cloned().unwrap_or_else(|| int(0))),
                    false => locate(slots, is_output, at)?,
                };
                let view: fn(&Term) -> Term = match name.rsplit_once("put")?.1 {
                    "Shape" => |tensor| boxed(property(Op::ShapeOf, tensor)),
                    "Tensor" | "Desc" | "TdInfo" => Term::clone,
                    "DataType" => |tensor| property(Op::DtypeOf, tensor),
                    _ => return None,
                };
                let found = slots.get(slot)?.member(is_output, &within, view);
                if name.ends_with("DataType") && slots[slot].param_type == ParamType::Dynamic {
                    self.object_value(found)
                } else if name.ends_with("DataType") {
                    found.replace(&null(), &enumerator("DT_UNDEFINED"))
                } else {
                    found
                }
            }
            _ => return None,
        })
    }

    /// Code that works out a position leaves out the optional inputs that it knows to be absent.
    fn among_all_inputs(&self, position: &Term) -> Term {
        let is_absent =
            |slot: &Slot| self.state.known.decide(&property(Op::Present, &slot.term(false))).as_bool() == Some(false);
        let mut given = (0..).zip(&self.world.inputs).filter(|(_, slot)| !is_absent(slot));
        let found = position.as_int().and_then(|position| given.nth(position.try_into().ok()?));
        found.map_or_else(|| position.clone(), |(at, _)| int(at))
    }

    fn output_place(&self, position: &Term) -> Option<Place> {
        let (slot, within) = locate(&self.world.outputs, true, position)?;
        let place = Place::cell(slot);
        Some(if self.world.outputs[slot].param_type == ParamType::Dynamic { place.then(within) } else { place })
    }

    fn call_tensor(&mut self, tensor: &Term, name: &str) -> Term {
        match name {
            // An aclTensor's storage may be laid out unlike its view, until it has been made contiguous for level 0.
            "GetStorageShape" | "GetOriginalShape"
                if self.phase == Phase::Aclnn && self.level_0_function().is_none() =>
            {
                unknown("a storage shape is not followed")
            }
            "GetViewShape" | "GetStorageShape" | "GetOriginalShape" | "GetOriginShape" | "GetShape" => {
                property(Op::ShapeOf, tensor)
            }
            "GetDataType" => property(Op::DtypeOf, tensor),
            "GetViewFormat" | "GetStorageFormat" | "GetOriginFormat" | "GetOriginalFormat" => {
                property(Op::FormatOf, tensor)
            }
            "GetShapeSize" | "Numel" | "Size" => element_count(tensor),
            "IsEmpty" => eq(&element_count(tensor), &int(0)),
            "GetData" | "GetAddr" => Term::raw(Op::Cursor, vec![property(Op::DataOf, tensor), int(0)]),
            "GetTensorData" | "GetFormat" => tensor.clone(),
            _ => unknown(&format!("a tensor's {name} is not followed")),
        }
    }
}
