//! Scales slices down to a largest norm.

use super::vector_norm::norm;
use crate::base::Format::ACL_FORMAT_FRACTAL_NZ;
use crate::kernels::copy;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = `self`, with each slice along `dim` whose `p`-norm exceeds `maxNorm` scaled to that norm.
pub fn aclnnRenorm(card: &Card, self_: In, p: Scalar, dim: Int, maxNorm: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&self_, Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(!card.is(P910), &[ACL_BF16]))?;
    validate::same_dtype(&out, &self_)?;
    validate::same_format(&out, &self_)?;
    validate::rank_within(&self_, 2..=8)?;
    validate::shape_is(&out, self_.dims())?;
    let limit = Limit::new(card, self_.dtype(), value_of(p)?, value_of(maxNorm)?);
    validate::at_least(p.name, limit.power, 0.0)?;
    let axis = validate::axis(dim, &self_)?;
    validate::at_least(maxNorm.name, limit.most, 0.0)?;
    let others: Dims = (0..self_.rank()).filter(|&other| other != axis).collect();
    let axes = Axes::along(self_.dims(), &others);
    rows(card, self_.dtype(), axes, [self_], [out], formula!([f32], |[x], [y]| limit.apply(x, y)))
}

/// Plans `aclnnRenorm` with `selfRef` as its own output.
pub fn aclnnInplaceRenorm(card: &Card, selfRef: InOut, p: Scalar, dim: Int, maxNorm: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnRenorm(card, input, p, dim, maxNorm, out)
}

/// Plans `aclnnRenorm` of those rows of `selfRef` that `indices` names.
pub fn aclnnEmbeddingRenorm(card: &Card, selfRef: InOut, indices: In, maxNorm: f64, normType: f64) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&selfRef, Dtypes::core_floats(card))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::rank_within(&selfRef, 2..=2)?;
    validate::rank_at_most(&indices, 8)?;
    validate::format_is_not(&selfRef, ACL_FORMAT_FRACTAL_NZ)?;
    validate::format_is_not(&indices, ACL_FORMAT_FRACTAL_NZ)?;
    if selfRef.is_empty() || indices.is_empty() {
        return Ok(Plan::empty());
    }
    let most = if maxNorm.is_nan() { f32::INFINITY } else { maxNorm as f32 };
    let limit = Limit::new(card, selfRef.dtype(), normType as f32, most);
    // The card's scatter works on the table itself, which is then copied onto itself.
    let (input, out) = selfRef.clone().split();
    let plan = rearrange(card, (selfRef, indices), move |(mut table, indices)| {
        let (mut picked, mut scaled) = (indices.dense::<i64>()?.into_owned(), zeroed::<f32>(table.dims()[1])?);
        OnBadIndex::Fault.check("indices", &picked, table.dims()[0])?;
        picked.sort_unstable();
        picked.dedup();
        picked.into_iter().try_for_each(|number| {
            let mut row = table.part(|table| table.narrowed(0, number as usize..number as usize + 1));
            limit.apply(&copy::dense(&row, row.tuning)?, &mut scaled);
            row.store(&scaled)
        })
    })?;
    Ok(plan.with_reuse(validate::reuse_after_copy(card, &input, &out)))
}

#[derive(Clone, Copy)]
struct Limit {
    power: f32,
    most: f32,
    /// The type to which the older products round the factor, and `None` on Ascend950.
    factor_type: Option<DataType>,
}

impl Limit {
    fn new(card: &Card, dtype: DataType, power: f32, most: f32) -> Limit {
        Limit { power, most, factor_type: Some(dtype).filter(|_| !card.is(P950)) }
    }

    fn apply(self, row: &[f32], scaled: &mut [f32]) {
        let norm = norm(row, self.power, scaled);
        let factor = match self.factor_type {
            Some(dtype) if norm > self.most => (self.most / (norm + 1e-7)).rounded(dtype),
            Some(_) => 1.0,
            None => {
                let norm = norm.clamp(1e-12, f32::INFINITY);
                norm.min(self.most) / norm
            }
        };
        fill(scaled, row.iter().map(|x| x * factor));
    }
}
