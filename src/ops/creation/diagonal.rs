//! Writing a diagonal.

use crate::ops::prelude::*;

/// Plans filling `out`, of `n` rows and `m` columns, with ones on its diagonal and zeros elsewhere.
pub fn aclnnEye(card: &Card, n: i64, m: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&out, Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS))?;
    validate::at_least("n", n, 0)?;
    validate::at_least("m", m, 0)?;
    validate::shape_is(&out, &[n as usize, m as usize])?;
    // Older cores write straight to the program's address.
    let is_direct = !card.is(P950);
    if is_direct {
        validate::taken_for_contiguous(card, &out);
    }
    let plan = rearrange(card, out, |mut out| {
        out.fill_with(0.into())?;
        out.part(|all| diagonal(all, 0)).fill_with(1.into())
    })?;
    Ok(plan.unrepeatable_if(is_direct, "its plan copies a tensor onto itself"))
}

/// Plans setting the diagonal of `selfRef` to `fillValue`. With `wrap`, that of a tall matrix starts again after a gap
/// of one row.
pub fn aclnnInplaceFillDiagonal(card: &Card, selfRef: InOut, fillValue: Scalar, wrap: bool) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    validate::dtype_in(&selfRef, Dtypes::BASIC.and_bfloat16(card))?;
    validate::rank_within(&selfRef, 2..=8)?;
    let dims = selfRef.dims();
    validate::require(dims.len() == 2 || dims.iter().all(|&length| length == dims[0]), || {
        format!("selfRef has shape {dims:?}; with more than 2 dimensions, its lengths must be equal")
    })?;
    validate::can_hold("the kernel's value", ACL_FLOAT, fillValue.name, fillValue.dtype)?;
    check_fits(fillValue, selfRef.dtype())?;
    let (value, height, period) = (scalar_as(fillValue, ACL_FLOAT)?, dims[0], dims[1] + 1);
    let periods = if wrap { height / period } else { 0 };
    rearrange(card, selfRef, move |mut target| {
        let wrapped = periods * period;
        if periods > 0 {
            let mut blocks = target.part(|all| all.narrowed(0, 0..wrapped).unflattened(0, &[periods, period]));
            blocks.part(|blocks| diagonal(blocks, 1)).fill_with(value)?;
        }
        if wrapped < height {
            target.part(|all| diagonal(&all.narrowed(0, wrapped..height), 0)).fill_with(value)?;
        }
        Ok(())
    })
}

/// The elements whose positions are equal on all axes from `first` on.
fn diagonal<V: Restride>(view: &V, first: usize) -> V {
    let (dims, strides) = view.geometry();
    let length = dims[first..].iter().copied().min().unwrap_or(0);
    let stride = if length > 1 { strides[first..].iter().sum() } else { 0 };
    view.restrided(&[&dims[..first], &[length]].concat(), &[&strides[..first], &[stride]].concat(), 0)
}

fn check_fits(scalar: Scalar, dtype: DataType) -> Result<()> {
    let value = value_of::<f64>(scalar)?;
    let range = match dtype {
        ACL_BF16 => None,
        ACL_FLOAT | ACL_FLOAT16 if !value.is_finite() => None,
        // A negative integer may wrap.
        ACL_UINT8 if !validate::is_floating(scalar.dtype) => Some(-255.0..=255.0),
        _ => validate::finite_range(dtype),
    };
    range.map_or(Ok(()), |range| validate::within(scalar.name, value, range))
}
