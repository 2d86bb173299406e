//! Checks of ranks, axes and shapes.

use std::ops::RangeInclusive;

use crate::base::{Dims, Error, Int, Operand, Result};

pub fn rank_at_most(operand: &Operand, limit: usize) -> Result<()> {
    rank_within(operand, 0..=limit)
}

pub fn ranks_at_most(operands: &[&Operand], limit: usize) -> Result<()> {
    operands.iter().try_for_each(|operand| rank_at_most(operand, limit))
}

pub fn rank_within(operand: &Operand, allowed: RangeInclusive<usize>) -> Result<()> {
    let (name, rank) = (operand.name, operand.rank());
    if !allowed.contains(&rank) {
        let allowed = match allowed.into_inner() {
            (least, most) if least == most => format!("exactly {most}"),
            (0, most) => format!("at most {most}"),
            (least, most) => format!("{least} to {most}"),
        };
        return Err(Error::invalid(format!("{name} has {rank} dimensions; it must have {allowed}")));
    }
    Ok(())
}

/// The lengths of a tensor that must have `N` of them.
pub fn lengths_of<const N: usize>(operand: &Operand) -> Result<[usize; N]> {
    rank_within(operand, N..=N).map(|()| std::array::from_fn(|axis| operand.dims()[axis]))
}

pub fn lengths_at_most(operand: &Operand, limit: usize) -> Result<()> {
    let (name, dims) = (operand.name, operand.dims());
    if dims.iter().any(|&length| length > limit) {
        return Err(Error::invalid(format!("{name} has shape {dims:?}; no length may exceed {limit}")));
    }
    Ok(())
}

/// The axis of `operand` that an argument names, counting from the end if negative. Rank 0 counts as rank 1.
pub fn axis(Int { name: parameter, value: dim }: Int, operand: &Operand) -> Result<usize> {
    let (name, rank) = (operand.name, operand.rank().max(1) as i64);
    if !(-rank..rank).contains(&dim) {
        let dims = operand.dims();
        return Err(Error::invalid(format!(
            "{parameter} is {dim}; it must be in [-{rank}, {}] for {name} of shape {dims:?}",
            rank - 1
        )));
    }
    Ok(dim.rem_euclid(rank) as usize)
}

pub fn shape_is(operand: &Operand, wanted: &[usize]) -> Result<()> {
    let (name, dims) = (operand.name, operand.dims());
    if dims != wanted {
        return Err(Error::invalid(format!("{name} has shape {dims:?}; it must be {wanted:?}")));
    }
    Ok(())
}

/// Checks that each has the shape `dims`.
pub fn all_shaped(dims: &[usize], operands: &[&Operand]) -> Result<()> {
    operands.iter().try_for_each(|operand| shape_is(operand, dims))
}

/// Checks that the shape is one of `allowed`.
pub fn shape_among(operand: &Operand, allowed: &[&[usize]]) -> Result<()> {
    let (name, dims) = (operand.name, operand.dims());
    if !allowed.contains(&dims) {
        return Err(Error::invalid(format!("{name} has shape {dims:?}; it must be one of {allowed:?}")));
    }
    Ok(())
}

/// The elements of a shape that arguments give, which may be more than any tensor has.
pub fn saturating_count(dims: &[usize]) -> usize {
    dims.iter().copied().fold(1, usize::saturating_mul)
}

pub fn count_is(operand: &Operand, wanted: usize) -> Result<()> {
    let (name, count) = (operand.name, operand.element_count());
    if count != wanted {
        return Err(Error::invalid(format!("{name} has {count} elements; it must have {wanted}")));
    }
    Ok(())
}

/// [`shape_is`], but a single element may have any rank.
pub fn shape_fits(operand: &Operand, wanted: &[usize]) -> Result<()> {
    let is_single = operand.dims().iter().chain(wanted).all(|&length| length == 1);
    if is_single { Ok(()) } else { shape_is(operand, wanted) }
}

/// Checks that none of the last `count` axes is empty.
pub fn last_axes_filled(operand: &Operand, count: usize) -> Result<()> {
    let (name, dims) = (operand.name, operand.dims());
    if dims.iter().rev().take(count).any(|&length| length == 0) {
        return Err(Error::invalid(format!("{name} has shape {dims:?}; none of its last {count} lengths may be 0")));
    }
    Ok(())
}

/// Checks that `operand` has the rank of `model`, and its lengths on every axis but `axis`.
pub fn same_off_axis(operand: &Operand, model: &Operand, axis: usize) -> Result<()> {
    let (dims, wanted) = (operand.dims(), model.dims());
    let agrees = |number: usize| number == axis || dims[number] == wanted[number];
    if dims.len().max(1) != wanted.len().max(1) || !(0..dims.len()).all(agrees) {
        return Err(Error::invalid(format!(
            "{} has shape {dims:?}; it must match the shape {wanted:?} of {} on every axis but {axis}",
            operand.name, model.name
        )));
    }
    Ok(())
}

pub fn one_index_per_slice(index: &Operand, source: &Operand, axis: usize) -> Result<()> {
    let (count, slices) = (index.element_count(), source.dims().get(axis).copied().unwrap_or(1));
    if count != slices {
        return Err(Error::invalid(format!(
            "{} has {count} elements; it must have {slices}, the length of {} on axis {axis}",
            index.name, source.name
        )));
    }
    Ok(())
}

/// Checks that no axis of `operand` other than `except` is longer than the same axis of `limit`.
pub fn no_longer_than(operand: &Operand, limit: &Operand, except: Option<usize>) -> Result<()> {
    let mut axes = operand.dims().iter().zip(limit.dims()).enumerate();
    if let Some((axis, (length, most))) = axes.find(|&(axis, (length, most))| length > most && Some(axis) != except) {
        return Err(Error::invalid(format!(
            "{} has length {length} on axis {axis}; it may be at most {most}, the length of {} there",
            operand.name, limit.name
        )));
    }
    Ok(())
}

/// The shape to which both operands broadcast.
pub fn broadcast(a: &Operand, b: &Operand) -> Result<Dims> {
    broadcast_all(&[a, b])
}

/// The shape to which all the operands broadcast.
pub fn broadcast_all(operands: &[&Operand]) -> Result<Dims> {
    let rank = operands.iter().map(|operand| operand.rank()).max().unwrap_or(0);
    // For each axis, the first operand that is not of length 1 there.
    let mut deciders = smallvec::SmallVec::<[Option<&Operand>; 8]>::from_elem(None, rank);
    let mut dims = Dims::from_elem(1, rank);
    for &operand in operands {
        for (axis, &length) in (rank - operand.rank()..).zip(operand.dims()).filter(|(_, length)| **length != 1) {
            match deciders[axis] {
                None => (deciders[axis], dims[axis]) = (Some(operand), length),
                Some(earlier) if dims[axis] != length => {
                    return Err(Error::invalid(format!(
                        "{} has shape {:?} and {} has shape {:?}; counted from the last axis, their lengths must be \
                         equal or 1",
                        earlier.name,
                        earlier.dims(),
                        operand.name,
                        operand.dims()
                    )));
                }
                Some(_) => {}
            }
        }
    }
    Ok(dims)
}
