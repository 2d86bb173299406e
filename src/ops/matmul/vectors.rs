//! Products of two vectors, which the vector unit computes.

use super::addend::broadcast_with;
use crate::kernels::number::Value;
use crate::ops::prelude::*;

/// Plans the inner product `out = sum(self * tensor)`.
pub fn aclnnDot(card: &Card, self_: In, tensor: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::same_dtype(&tensor, &self_)?;
    validate::same_dtype(&out, &self_)?;
    let dtypes =
        Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_INT32, ACL_UINT8]).and_if(card.is(NEWER), &[ACL_BF16]);
    validate::dtype_in(&self_, dtypes)?;
    validate::rank_within(&self_, 1..=1)?;
    validate::shape_is(&tensor, self_.dims())?;
    validate::rank_at_most(&out, 0)?;
    let (dtype, axes) = (self_.dtype(), Axes::last(self_.dims(), 1));
    rows(card, dtype, axes, [self_, tensor], [out], formula!([f32, i64], |[a, b], [sum]| sum[0] = dot(a, b)))
}

/// Plans the outer product `out[i][j] = self[i] * vec2[j]`.
pub fn aclnnGer(card: &Card, self_: In, vec2: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    for vector in [&self_, &vec2] {
        validate::dtype_in(vector, Dtypes::NUMBERS.and_if(card.is(P950), &[ACL_BF16]))?;
    }
    let dtype = validate::common_type(&self_, &vec2)?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::rank_within(&self_, 1..=1)?;
    validate::rank_within(&vec2, 1..=1)?;
    validate::shape_is(&out, &[self_.dims()[0], vec2.dims()[0]])?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    map(
        card,
        dtype,
        [self_.unsqueezed(1), vec2],
        [out],
        formula!([f32, f64, i64, Complex32, Complex64], |a, b| Number::times(a, b)),
    )
}

/// Plans `out[i][j] = beta * self[i][j] + alpha * vec1[i] * vec2[j]`, with `self` broadcast. A null factor is 1.
pub fn aclnnAddr(
    card: &Card,
    self_: In,
    vec1: In,
    vec2: In,
    betaOptional: Option<Scalar>,
    alphaOptional: Option<Scalar>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = Dtypes::BASIC.and_bfloat16(card);
    [&*self_, &vec1, &vec2, &out].into_iter().try_for_each(|tensor| validate::dtype_in(tensor, dtypes))?;
    let dtype = validate::common_type_of(&[&self_, &vec1, &vec2])?;
    for factor in betaOptional.iter().chain(&alphaOptional) {
        let whole = Dtypes::INDEX.and(&[ACL_INT8, ACL_UINT8, ACL_INT16]).and_if(dtype == ACL_BOOL, &[ACL_BOOL]);
        let allowed = if validate::is_floating(dtype) {
            whole.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_DOUBLE]).and_bfloat16(card)
        } else {
            whole
        };
        validate::type_in(factor.name, factor.dtype, allowed)?;
    }
    validate::rank_within(&vec1, 1..=1)?;
    validate::rank_within(&vec2, 1..=1)?;
    let dims = [vec1.dims()[0], vec2.dims()[0]];
    if self_.handle == out.handle || *broadcast_with(&self_, &dims)? != dims {
        validate::shape_is(&self_, &dims)?;
    }
    if dims.contains(&0) {
        return Ok(Plan::empty());
    }
    validate::shape_is(&out, &dims)?;
    let is_ignored = betaOptional.map(value_of::<f32>).transpose()? == Some(0.0);
    let addend = if is_ignored { Source::Exact(0.0.into()) } else { self_.into() };
    let [beta, alpha] =
        [betaOptional, alphaOptional].map(|factor| factor.map_or(Source::Exact(1.0.into()), Source::Scalar));
    // Ascend950 has one kernel for it all. The others keep each step in a tensor.
    let step = if card.is(P950) { ACL_FLOAT } else { dtype };
    let formula = formula!([f32, f64, i64], |x, a, b, beta, alpha| {
        x.times(beta).rounded(step).plus(alpha.times(a).rounded(step).times(b).rounded(step))
    });
    map(card, dtype, [addend, vec1.unsqueezed(1).into(), vec2.into(), beta, alpha], [out], formula)
}

/// Plans `selfRef[i][j] = beta * selfRef[i][j] + alpha * vec1[i] * vec2[j]`.
pub fn aclnnInplaceAddr(
    card: &Card,
    selfRef: InOut,
    vec1: In,
    vec2: In,
    betaOptional: Option<Scalar>,
    alphaOptional: Option<Scalar>,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAddr(card, input, vec1, vec2, betaOptional, alphaOptional, out)
}

/// Plans `out` = the cross products of `self` and `other`, broadcast, along the axis `dim` of `self`.
pub fn aclnnLinalgCross(card: &Card, self_: In, other: In, dim: Int, out: Out) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::INEXACT.and(Dtypes::INTEGERS);
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, DTYPES.and_bfloat16(card))?;
    validate::same_dtype(&other, &self_)?;
    validate::same_dtype(&out, &self_)?;
    validate::broadcasts_to(&[&self_, &other], &out)?;
    validate::rank_within(&self_, 1..=8)?;
    let own_axis = validate::axis(dim, &self_)?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    let (axis, dims) = (own_axis + out.rank() - self_.rank(), Dims::from_slice(out.dims()));
    let length = if card.is(P950) { self_.dims()[own_axis] } else { dims[axis] };
    validate::require(length == 3, || format!("dim is {}, an axis of length {length}; its length must be 3", *dim))?;
    let formula = formula!([f32, f64, i64, Complex32, Complex64], |[a, b], [y]| {
        let minus = T::from_value(Value::Signed(-1));
        fill(
            y,
            [(1, 2), (2, 0), (0, 1)].map(|(i, j): (usize, usize)| a[i].times(b[j]).plus(a[j].times(b[i]).times(minus))),
        );
    });
    let inputs = [self_, other].map(|input| input.broadcast_to(&dims));
    rows(card, out.dtype(), Axes::along(&dims, &[axis]), inputs, [out], formula)
}
