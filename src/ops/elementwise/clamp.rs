//! Limiting values to a range.

use crate::ops::prelude::*;

/// Plans `out = min(max(self, clipValueMin), clipValueMax)`. One of the bounds may be null.
pub fn aclnnClamp(
    card: &Card,
    self_: In,
    clipValueMin: Option<Scalar>,
    clipValueMax: Option<Scalar>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let first = validate::given("clipValueMin", clipValueMin.or(clipValueMax), "when clipValueMax is null")?;
    check_types(card, &self_, &out)?;
    validate::keeps_shape(&self_, &out)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let mut dtype = self_.dtype();
    if card.is(P950) {
        let last = clipValueMax.unwrap_or(first);
        let bounds = validate::promote(validate::default_type(first.dtype), validate::default_type(last.dtype));
        // Bounds without a common type do not count.
        let common = bounds.map_or(Some(dtype), |bounds| validate::promote_with_scalar_category(dtype, bounds));
        dtype = validate::promoted(common, &self_, first.name, first.dtype)?;
    }
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    let dtype = if card.is(P950) { dtype } else { out.dtype() };
    clamp(card, dtype, self_, [clipValueMin, clipValueMax].map(|bound| bound.map(Source::from)), out)
}

/// Plans `out = max(self, clipValueMin)`.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnClampMin(card: &Card, self_: In, clipValueMin: Scalar, out: Out) -> Result<Plan> {
    aclnnClamp(card, self_, Some(clipValueMin), None, out)
}

/// Plans `out = min(self, clipValueMax)`.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnClampMax(card: &Card, self_: In, clipValueMax: Scalar, out: Out) -> Result<Plan> {
    aclnnClamp(card, self_, None, Some(clipValueMax), out)
}

/// Plans `selfRef = min(selfRef, clipValueMax)`.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnInplaceClampMax(card: &Card, selfRef: Const<InOut>, clipValueMax: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnClampMax(card, input, clipValueMax, out)
}

/// Plans `out = min(max(self, clipValueMin), clipValueMax)`, with broadcasting and type promotion. One of the bounds
/// may be null.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnClampTensor(
    card: &Card,
    self_: In,
    clipValueMin: Option<In>,
    clipValueMax: Option<In>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::given("clipValueMin", clipValueMin.as_ref().or(clipValueMax.as_ref()), "when clipValueMax is null")?;
    clamp_tensors(card, self_, [clipValueMin, clipValueMax], out)
}

/// Plans `out = max(self, clipValueMin)`, with broadcasting and type promotion.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnClampMinTensor(card: &Card, self_: In, clipValueMin: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    clamp_tensors(card, self_, [Some(clipValueMin), None], out)
}

/// Plans `selfRef = max(selfRef, clipValueMin)`.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnInplaceClampMinTensor(card: &Card, selfRef: InOut, clipValueMin: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnClampMinTensor(card, input, clipValueMin, out)
}

/// Plans `out = min(self, max)`, with broadcasting and type promotion.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnClampMaxTensor(card: &Card, self_: In, max: In, out: Out) -> Result<Plan> {
    aclnnClampTensor(card, self_, None, Some(max), out)
}

/// Plans `selfRef = min(selfRef, max)`.
#[doc(alias = "aclnn_clamp.h")]
pub fn aclnnInplaceClampMaxTensor(card: &Card, selfRef: InOut, max: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnClampMaxTensor(card, input, max, out)
}

fn check_types(card: &Card, input: &In, out: &Out) -> Result<()> {
    let dtypes = Dtypes::FLOATS.and(Dtypes::INTEGERS).and_bfloat16(card);
    validate::dtype_in(input, dtypes)?;
    validate::dtype_in(out, dtypes)
}

fn clamp_tensors(card: &Card, input: In, bounds: [Option<In>; 2], out: Out) -> Result<Plan> {
    check_types(card, &input, &out)?;
    let inputs: Vec<&Operand> = [&input].into_iter().chain(bounds.iter().flatten()).map(|it| &**it).collect();
    inputs.iter().chain([&&*out]).try_for_each(|operand| validate::rank_at_most(operand, 8))?;
    if inputs.iter().any(|operand| operand.is_empty()) {
        return Ok(Plan::empty());
    }
    let dtype = validate::common_type_of(&inputs)?;
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::type_in("the result", dtype, Dtypes::BASIC.and_bfloat16(card))?;
    validate::broadcasts_to(&inputs, &out)?;
    clamp(card, dtype, input, bounds.map(|bound| bound.map(Source::from)), out)
}

pub(crate) fn clamp(
    card: &Card,
    dtype: DataType,
    input: In,
    [min, max]: [Option<Source>; 2],
    out: Out,
) -> Result<Plan> {
    let min = min.unwrap_or(Source::Exact(f64::NEG_INFINITY.into()));
    let max = max.unwrap_or(Source::Exact(f64::INFINITY.into()));
    // A NaN in any of the three is the result.
    let floats = formula!(floats, |x, min, max| {
        let raised = if x < min || min.is_nan() { min } else { x };
        if raised > max || max.is_nan() { max } else { raised }
    });
    map(card, dtype, [input.into(), min, max], [out], floats.or(formula!([i64], |x, min, max| x.max(min).min(max))))
}
