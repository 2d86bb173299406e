//! The memory that a call starts with.

use super::call::{Argument, Call, Layout, Tensor};
use super::fill::{Fill, mix};
use super::number::Number;
use super::operand::{Operand, for_each_element};
use super::roles::{Formula, Role};
use super::signature::Use;
use crate::case::element_count;
use crate::dtype::UINT8;

/// A product of two such values fits into every integer type.
const ARITHMETIC_LIMIT: i128 = 11;
const CONVERSION_LIMIT: i128 = 127;

pub struct Data<'c> {
    pub call: &'c Call,
    /// The tensors and scalars of each argument.
    pub operands: Vec<Vec<Operand>>,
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
                members.push(operand.named(name));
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
