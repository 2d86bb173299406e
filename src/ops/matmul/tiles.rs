//! Weights in FRACTAL_NZ: their size, and the conversion to it.

use std::ops::RangeInclusive;

use super::factor::{banded_dims, tiled_dims};
use crate::base::Format::{ACL_FORMAT_FRACTAL_NZ, ACL_FORMAT_ND};
use crate::base::status::ACLNN_ERR_RUNTIME_ERROR;
use crate::base::{Storage, ViewMut, dense_strides};
use crate::kernels::copy::{copy as copy_elements, view_of};
use crate::ops::prelude::*;

/// Plans rewriting `mmWeightRef` in place as FRACTAL_NZ, and gives its descriptor that storage at once. Its memory must
/// hold as many elements as `aclnnCalculateMatmulWeightSizeV2` says.
pub fn aclnnTransMatmulWeight(card: &Card, mmWeightRef: InOut) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    let (dtype, dims) = (mmWeightRef.dtype(), Dims::from_slice(mmWeightRef.dims()));
    let listed =
        Dtypes::of(&[ACL_FLOAT16]).and_if(card.is(NEWER | P310P), &[ACL_INT8]).and_if(card.is(NEWER), &[ACL_BF16]);
    validate::dtype_in(&mmWeightRef, listed.and_if(card.is(NEWER), &[ACL_FLOAT8_E4M3FN, ACL_HIFLOAT8, ACL_UINT8]))?;
    validate::format_in(&mmWeightRef, &[ACL_FORMAT_ND])?;
    validate::rank_at_most(&mmWeightRef, 8)?;
    validate::listed_dtypes(card, &mmWeightRef, listed);
    if mmWeightRef.is_empty() {
        return Ok(Plan::empty());
    }
    validate::rank_within(&mmWeightRef, if dtype == ACL_INT8 { 2..=6 } else { ranks(card) })?;
    validate::packable(&mmWeightRef)?;
    let storage =
        Storage { handle: mmWeightRef.handle, format: ACL_FORMAT_FRACTAL_NZ, dims: tiled_dims(&dims, dtype.bits()) };
    let (plain, tiled) = mmWeightRef.stored_in(&storage).split();
    let tiled = tiled.recast(dtype, &banded_dims(&dims, dtype.bits()))?;
    let reuse = validate::reuse_after_move(card, &tiled);
    let plan = rearrange(card, (plain.unpacked(), Overwrites(tiled)), |(plain, mut tiled)| {
        let (batch, &[bands, height, width]) = tiled.dims().split_last_chunk().expect("three axes");
        let (last, length) = (batch.len(), tiled.element_count() * tiled.dtype().size());
        let (mut bytes, dims) = (zeroed::<u8>(length)?, [batch, &[height, bands, width]].concat());
        let padded = ViewMut::new(view_of(&mut bytes, &[length]).bytes(), plain.dtype(), &dims, &dense_strides(&dims));
        let padded = padded.expect("room for all");
        let strides = [&padded.strides()[..=last], &[1]].concat();
        copy_elements(&plain, &padded.restrided(plain.dims(), &strides, 0), plain.tuning)?;
        tiled.copy_from(&padded.permuted(&(0..last).chain([last + 1, last, last + 2]).collect::<Dims>()))
    })?;
    Ok(Plan { storage: Some(storage.into()), ..plan.with_reuse(reuse) })
}

/// `aclnnCalculateMatmulWeightSize`.
pub fn float16_weight_size(card: &Card, shape: &[i64]) -> Result<u64> {
    weight_size(shape, ranks(card), 0, 16)
}

/// `aclnnCalculateMatmulWeightSizeV2`. Like the vendor, it takes any other type for one of 8 bits.
pub fn typed_weight_size(shape: &[i64], dtype: Option<DataType>) -> Result<u64> {
    weight_size(shape, 2..=6, 1, if dtype.is_some_and(|dtype| Dtypes::HALVES.contains(&dtype)) { 16 } else { 8 })
}

/// The products that have the later operators for weights refuse the others with a status of their own.
pub fn has_tiled_weights(card: &Card) -> Result<()> {
    validate::only_on(card, NEWER | P310P).map_err(|error| error.with_status(ACLNN_ERR_RUNTIME_ERROR))
}

fn ranks(card: &Card) -> RangeInclusive<usize> {
    2..=if card.is(A2) { 6 } else { 2 }
}

fn weight_size(shape: &[i64], ranks: RangeInclusive<usize>, least: i64, element_bits: usize) -> Result<u64> {
    if !ranks.contains(&shape.len()) {
        let (count, most) = (shape.len(), ranks.end());
        return Err(Error::invalid(format!(
            "tensorShape has {count} lengths; it must have at least 2 and at most {most}"
        )));
    }
    let dims = shape.iter().map(|&length| (length >= least).then_some(length as usize)).collect::<Option<Dims>>();
    let count = |dims: Dims| tiled_dims(&dims, element_bits).into_iter().try_fold(1, usize::checked_mul);
    dims.and_then(count).filter(|&count| count <= i64::MAX as usize).map(|count| count as u64).ok_or_else(|| {
        Error::invalid(format!(
            "tensorShape is {shape:?}; each length must be at least {least}, and their product below 2^63"
        ))
    })
}
