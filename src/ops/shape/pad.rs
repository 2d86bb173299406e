//! Adds borders to a tensor, or cuts them off.

use super::unchanged::pass_through;
use crate::base::dense_strides;
use crate::kernels::blocks::convert_element;
use crate::kernels::number::read_element;
use crate::kernels::offsets::Offsets;
use crate::ops::prelude::*;

const FLOAT8: Dtypes = Dtypes::of(Dtypes::FLOAT8).and(&[ACL_HIFLOAT8]);

/// Plans `out` = `self` with borders of `value`. `pad` holds the widths before and after each axis, from the last axis
/// on; a negative one cuts.
pub fn aclnnConstantPadNd(card: &Card, self_: In, pad: Ints, value: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&out, &self_)?;
    let (dtype, dtypes) = (self_.dtype(), Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card));
    validate::dtype_in(
        &self_,
        if card.is(P950) { dtypes.and(Dtypes::FLOAT8).and(&[ACL_HIFLOAT8]).and(Dtypes::FLOAT4) } else { dtypes },
    )?;
    validate::format_kept(&self_, &out).map_err(|error| Error::invalid(&error.message))?;
    validate::rank_at_most(&self_, 8)?;
    validate::count_in(&pad, &(0..=self_.rank()).map(|axes| 2 * axes).collect::<Dims>())?;
    let (mut kept, mut shape) = (self_.clone(), Dims::from_slice(self_.dims()));
    let mut starts = Dims::from_elem(0, self_.rank());
    for (axis, &widths) in zip((0..self_.rank()).rev(), pad.as_chunks::<2>().0) {
        let [cut_before, cut_after] = widths.map(|width| width.min(0).unsigned_abs() as usize);
        let [before, after] = widths.map(|width| width.max(0) as usize);
        let Some(length) = shape[axis].checked_sub(cut_before.saturating_add(cut_after)) else {
            let message =
                format!("pad has {widths:?} for axis {axis}; it may cut at most {}, all of self", shape[axis]);
            return Err(Error::invalid(message));
        };
        kept = kept.narrowed(axis, cut_before..cut_before + length);
        (starts[axis], shape[axis]) = (before, length.saturating_add(before).saturating_add(after));
    }
    validate::shape_is(&out, &shape)?;
    if pad.iter().any(|&width| width > 0) {
        validate::last_axes_filled(&out, pad.len() / 2)?;
    }
    if FLOAT8.and(Dtypes::FLOAT4).contains(dtype) {
        validate::each_at_least(&pad, 0)?;
    }
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    if pad.iter().all(|&width| width == 0) {
        return pass_through(card, self_, out);
    }
    let value = border_value(value, dtype)?;
    if dtype.is_packed() {
        return pad_packed(card, self_, starts, value, out);
    }
    rearrange(card, (kept, out), move |(kept, mut out)| pad_from(0, &kept, &starts, value, &mut out))
}

fn border_value(value: Scalar, dtype: DataType) -> Result<Element> {
    match dtype {
        _ if value.dtype == dtype => Ok(*value),
        // This type is the exponent of a FLOAT alone.
        ACL_FLOAT8_E8M0 => {
            let exponent = value_of::<f32>(value)?.to_bits() >> 23 & 0xff;
            Ok(Element { dtype, bytes: u128::from(exponent).to_le_bytes() })
        }
        _ => scalar_as(value, if dtype.is_packed() { ACL_FLOAT } else { dtype }),
    }
}

/// Fills the borders along `axis` and the axes after it, and copies `kept` between them.
fn pad_from(axis: usize, kept: &Tensor, starts: &[usize], value: Element, out: &mut Target) -> Result<()> {
    let Some(&start) = starts.get(axis) else {
        return out.copy_from(kept);
    };
    let (end, length) = (start + kept.dims()[axis], out.dims()[axis]);
    out.part(|out| out.narrowed(axis, 0..start)).fill_with(value)?;
    out.part(|out| out.narrowed(axis, end..length)).fill_with(value)?;
    pad_from(axis + 1, kept, starts, value, &mut out.part(|out| out.narrowed(axis, start..end)))
}

/// A view cannot start in the middle of a byte, so these are padded as FLOAT, which holds them exactly.
fn pad_packed(card: &Card, source: In, starts: Dims, value: Element, out: Out) -> Result<Plan> {
    validate::whole_bytes(&source)?;
    validate::whole_bytes(&out)?;
    let border: f32 = read_element(convert_element(value, ACL_FLOAT));
    rearrange(card, (source, out), move |(source, mut out)| {
        let (values, mut padded) = (source.dense::<f32>()?, zeroed(out.element_count())?);
        let strides = dense_strides(out.dims());
        let first: usize = zip(&starts, &strides).map(|(start, stride)| start * stride).sum();
        padded.fill(border);
        zip(&*values, Offsets::of(source.dims(), &strides).iter()).for_each(|(&value, at)| padded[first + at] = value);
        out.store(&padded)
    })
}
