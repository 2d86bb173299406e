//! The memory that a call starts with.

use super::call::{Argument, Call, Layout, Tensor};
use super::fill::{Fill, mix};
use super::number::Number;
use super::roles::{Formula, Role};
use super::signature::Use;
use crate::case::element_count;
use crate::dtype::{Dtype, UINT8};

/// Bytes before and after each tensor's storage, where a stray write shows. It keeps the device's alignment.
pub const GUARD: usize = 512;
/// A larger tensor gets no data, so only its status is checked.
const MAX_BYTES: usize = 1 << 30;
/// A product of two such values fits into every integer type.
const ARITHMETIC_LIMIT: i128 = 11;
const CONVERSION_LIMIT: i128 = 127;

/// A tensor or a scalar with its memory.
#[derive(Clone)]
pub struct Operand {
    /// As in a message: `self`, or `x[3]` for the member of a list.
    pub name: String,
    pub dtype: Dtype,
    pub shape: Vec<i64>,
    strides: Vec<i64>,
    /// The slot of the first element. A slot is a place for one element in `bytes`.
    origin: i64,
    pub size: usize,
    /// The storage between its guards.
    pub bytes: Vec<u8>,
    /// What made `bytes`; `None` for a scalar.
    pub fill: Option<Fill>,
    /// The slots that were set after the fill.
    pub patched: Vec<usize>,
}

pub struct Data<'c> {
    pub call: &'c Call,
    /// The tensors and scalars of each argument.
    pub operands: Vec<Vec<Operand>>,
}

/// Calls `visit` with the coordinates of each element in row-major order, until it returns `None`.
pub fn for_each_element(shape: &[i64], mut visit: impl FnMut(&[i64]) -> Option<()>) -> Option<()> {
    let mut at = vec![0; shape.len()];
    for _ in 0..element_count(shape)? {
        visit(&at)?;
        for axis in (0..shape.len()).rev() {
            at[axis] += 1;
            if at[axis] < shape[axis] {
                break;
            }
            at[axis] = 0;
        }
    }
    Some(())
}

impl<'c> Data<'c> {
    /// `None` if some argument cannot be given memory.
    pub fn new(call: &'c Call, seed: u64) -> Option<Data<'c>> {
        let mut operands = Vec::new();
        for (at, (parameter, argument)) in call.signature.parameters.iter().zip(&call.arguments).enumerate() {
            let mut members = Vec::new();
            for (position, member) in argument.members().iter().enumerate() {
                let seed = mix(mix(seed) ^ (at as u64 + 1) ^ (position as u64) << 32);
                let operand = match member {
                    Argument::Null if !call.states_results() => return None,
                    Argument::Scalar(dtype, bytes) => Operand::scalar(*dtype, bytes),
                    Argument::Tensor(tensor) if tensor.is_raw() && call.states_results() => raw(tensor, seed)?,
                    Argument::Tensor(tensor) => filled(call, at, tensor, seed)?,
                    _ => continue,
                };
                let name = match argument {
                    Argument::List(_) => format!("{}[{position}]", parameter.name),
                    _ => parameter.name.clone(),
                };
                members.push(Operand { name, ..operand });
            }
            operands.push(members);
        }
        Some(Data { call, operands })
    }

    pub fn get(&self, role: Role) -> Option<&Operand> {
        self.operands.get(self.call.roles?.position(role)?)?.first()
    }

    /// The operands that live on the device, in the order of [`Call::tensors`].
    pub fn tensors(&self) -> impl Iterator<Item = &Operand> {
        self.operands.iter().flatten().filter(|operand| operand.fill.is_some())
    }
}

/// The tensor's storage as a row of bytes.
fn raw(tensor: &Tensor, seed: u64) -> Option<Operand> {
    let shape = vec![tensor.dtype.bytes_of(&tensor.layout.storage)?.try_into().ok()?];
    let layout = Layout { strides: vec![1], offset: 0, format: 0, storage: shape.clone(), shape };
    let mut operand = Operand::tensor(UINT8, &layout, Fill::bits(UINT8, seed)?)?;
    tensor.bytes.iter().flatten().zip(0..).try_for_each(|(byte, at)| operand.patch(&[at], &[*byte]))?;
    Some(operand)
}

fn filled(call: &Call, at: usize, tensor: &Tensor, seed: u64) -> Option<Operand> {
    (!tensor.is_raw()).then_some(())?;
    let is_index = call.roles.is_some_and(|roles| roles.position(Role::Index) == Some(at));
    let range = tensor.range.or_else(|| {
        if call.is_guarded && call.signature.parameters[at].usage != Use::Out && tensor.dtype.is_everyday() {
            // Any integer may be an index, and only 0 is sure to be a valid one.
            let limit = if tensor.dtype.is_integer() { 0 } else { ARITHMETIC_LIMIT };
            return Some([-limit, limit].map(Number::whole));
        }
        let limit = value_limit(call).filter(|_| tensor.dtype.is_everyday());
        let range = if is_index { Some([0, index_bound(call)?.max(1) - 1]) } else { limit.map(|n| [-n, n]) };
        Some(range?.map(Number::whole))
    });
    let fill = range.map_or(Fill::bits(tensor.dtype, seed), |range| Fill::between(tensor.dtype, range, seed))?;
    let mut operand = Operand::tensor(tensor.dtype, &tensor.layout, fill)?;
    if let Some(values) = &tensor.values {
        let mut values = values.chunks(operand.size);
        for_each_element(&tensor.layout.shape, |at| operand.patch(at, values.next()?))?;
    } else if is_index && tensor.dtype.is_integer() {
        choose_indices(call, &mut operand, range?, tensor.range.is_some(), seed)?;
    }
    Some(operand)
}

fn assigns(call: &Call) -> bool {
    call.formula() == Some(Formula::IndexCopy) || call.integer(Role::Reduce) == Some(0)
}

/// The largest value to draw, for an operator that does more than move bits.
fn value_limit(call: &Call) -> Option<i128> {
    use Formula::*;
    match call.formula()? {
        Cast | Copy if call.tensor(Role::Source)?.dtype != call.tensor(Role::Out)?.dtype => Some(CONVERSION_LIMIT),
        IndexAdd | Scatter | ScatterAdd | EmbeddingBackward | Add | Mul if !assigns(call) => Some(ARITHMETIC_LIMIT),
        _ => None,
    }
}

/// The length that every index must stay below.
fn index_bound(call: &Call) -> Option<i128> {
    let shape = || Some(&call.tensor(Role::Input)?.layout.shape);
    let bound = match call.formula()? {
        Formula::EmbeddingBackward => call.integer(Role::RowCount)?,
        Formula::Take => element_count(shape()?)?,
        Formula::GatherNd => *shape()?.iter().take(*call.tensor(Role::Index)?.layout.shape.last()? as usize).min()?,
        _ => *shape()?.get(call.axis()?).unwrap_or(&1),
    };
    Some(bound.into())
}

/// Replaces the fill where one range for all indices is not enough.
fn choose_indices(call: &Call, index: &mut Operand, range: [Number; 2], is_given: bool, seed: u64) -> Option<()> {
    let hash =
        |at: &mut dyn Iterator<Item = i64>| i128::from(at.fold(seed, |hash, part| mix(hash ^ mix(!part as u64))));
    let (shape, dtype) = (index.shape.clone(), index.dtype);
    let mut set = |at: &[i64], value: i128| index.patch(at, &Number::whole(value).to_bytes(dtype)?);
    if call.formula() == Some(Formula::GatherNd) && !is_given {
        // Each component has an axis of its own to stay within.
        let bounds = &call.tensor(Role::Input)?.layout.shape;
        for_each_element(&shape, |at| {
            set(at, hash(&mut at.iter().copied()) % i128::from(*bounds.get(*at.last()? as usize)?).max(1))
        })
    } else if assigns(call) && !shape.is_empty() {
        // No winner is defined among equal indices, so each line steps through the range without a repeat.
        let axis = if call.formula() == Some(Formula::IndexCopy) { 0 } else { call.axis()? };
        let (low, span) = (range[0].integer?, range[1].integer? - range[0].integer? + 1);
        let step = [7919, 104_729].into_iter().find(|prime| span % prime != 0).unwrap_or(1);
        for_each_element(&shape, |at| {
            let start = hash(&mut at.iter().enumerate().filter(|&(other, _)| other != axis).map(|(_, &part)| part));
            set(at, low + (start + step * i128::from(*at.get(axis)?)) % span)
        })
    } else {
        Some(())
    }
}

impl Operand {
    fn scalar(dtype: Dtype, bytes: &[u8]) -> Operand {
        let (name, shape, strides, patched) = Default::default();
        Operand {
            name,
            dtype,
            shape,
            strides,
            origin: 0,
            size: bytes.len(),
            bytes: bytes.to_vec(),
            fill: None,
            patched,
        }
    }

    /// `None` unless the tensor is of a moderate size and its view lies in its storage as the strides say.
    fn tensor(dtype: Dtype, layout: &Layout, fill: Fill) -> Option<Operand> {
        let size = dtype.size()?;
        let moderate = |shape| element_count(shape).filter(|&count| count as usize <= MAX_BYTES / size);
        let (count, slots) = (moderate(&layout.shape)?, moderate(&layout.storage)?);
        let mut last = layout.offset;
        for (&length, &stride) in layout.shape.iter().zip(&layout.strides).filter(|_| count > 0) {
            last = last.checked_add((length - 1).checked_mul(stride).filter(|&reach| reach >= 0)?)?;
        }
        (layout.offset >= 0 && last < slots + i64::from(count == 0)).then(|| Operand {
            name: String::new(),
            dtype,
            shape: layout.shape.clone(),
            strides: layout.strides.clone(),
            origin: (GUARD / size) as i64 + layout.offset,
            size,
            bytes: fill.bytes(slots as usize * size + 2 * GUARD),
            fill: Some(fill),
            patched: Vec::new(),
        })
    }

    fn patch(&mut self, at: &[i64], element: &[u8]) -> Option<()> {
        let slot = self.slot(at)?;
        self.bytes[slot * self.size..][..self.size].copy_from_slice(element);
        self.patched.push(slot);
        Some(())
    }

    /// The same memory under another view.
    pub fn reshaped(&self, shape: &[i64], strides: &[i64]) -> Operand {
        Operand { shape: shape.to_vec(), strides: strides.to_vec(), ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.shape.contains(&0)
    }

    /// The shape, with rank 0 taken as one element in a row.
    pub fn shape_1d(&self) -> &[i64] {
        if self.shape.is_empty() { &[1] } else { &self.shape }
    }

    /// `None` outside the view. The one element of a rank-0 tensor is at `[]` and at `[0]`.
    pub fn slot(&self, at: &[i64]) -> Option<usize> {
        if at.len() != self.shape.len() && !(self.shape.is_empty() && at == [0]) {
            return None;
        }
        let mut slot = self.origin;
        for ((&part, &length), &stride) in at.iter().zip(&self.shape).zip(&self.strides) {
            slot = slot.checked_add((0..length).contains(&part).then(|| part.checked_mul(stride))??)?;
        }
        Some(slot as usize)
    }

    pub fn element(&self, at: &[i64]) -> Option<&[u8]> {
        self.bytes.get(self.slot(at)?.checked_mul(self.size)?..)?.get(..self.size)
    }

    pub fn number(&self, at: &[i64]) -> Option<Number> {
        Number::read(self.dtype, self.element(at)?)
    }

    /// An element as an index. A fraction is dropped, as the cast before the look-up drops it.
    pub fn index(&self, at: &[i64]) -> Option<i64> {
        let number = self.number(at)?;
        number.integer.unwrap_or(number.parts[0] as i128).try_into().ok()
    }
}
