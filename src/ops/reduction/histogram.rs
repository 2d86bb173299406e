//! Counts of the elements that fall into each bin.

use std::ops::{Add, Sub};

use super::order::First;
use super::types::SORTABLE;
use crate::kernels::number::read_element;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = the counts of `self` in `bins` equal bins from `min` to `max`, or over its range if they are equal.
pub fn aclnnHistc(card: &Card, self_: In, bins: i64, min: Scalar, max: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(&[&self_, &out], SORTABLE)?;
    let (dtype, low, high) = (self_.dtype(), value_of::<f32>(min)?, value_of::<f32>(max)?);
    validate::require(low == high || low.is_finite() && high.is_finite(), || {
        format!("min is {low} and max is {high}; they must be finite or equal")
    })?;
    validate::at_least("bins", bins, 1)?;
    let is_floating = validate::is_floating(dtype);
    let is_ordered = if is_floating { low <= high } else { value_of::<i32>(min)? <= value_of::<i32>(max)? };
    validate::require(is_ordered, || format!("min is {low}; it must be at most max, which is {high}"))?;
    validate::can_hold(self_.name, dtype, "the counts in out", out.dtype())?;
    validate::rank_at_most(&self_, 8)?;
    validate::shape_is(&out, &[bins as usize])?;
    if self_.is_empty() {
        return constants(card, [(out, 0.0)]);
    }
    let is_point =
        if is_floating { low == high || high - low < 1e-6 } else { value_of::<i64>(min)? == value_of::<i64>(max)? };
    let is_own_range = is_point && !card.is(P310P);
    // The AI Cores get the bounds in the type of the input, and the AI CPU gets them in FLOAT.
    let bound_type = if card.is(NEWER | P310P) { dtype } else { ACL_FLOAT };
    let is_exact = !validate::is_floating(bound_type);
    let bound = |bound: Scalar| -> Result<Element> {
        let rounded = Scalar { value: scalar_as(bound, bound_type)?, ..bound };
        scalar_as(rounded, if is_exact { ACL_INT64 } else { ACL_FLOAT })
    };
    let bounds = Some([bound(min)?, bound(max)?]).filter(|_| !is_own_range);
    whole(card, (self_, out), move |(input, mut out)| match is_exact {
        true => count(&input, bounds, &mut out, |value: i64, range| {
            let (value, [low, high]) = (i128::from(value), widened(range.map(i128::from), 1));
            (low..=high).contains(&value).then(|| ((value - low) * i128::from(bins) / (high - low)) as usize)
        }),
        false => count(&input, bounds, &mut out, |value: f32, range| {
            let [low, high] = widened(range, 1.0);
            (low..=high).contains(&value).then(|| ((value - low) * bins as f32 / (high - low)) as usize)
        }),
    })
}

/// A range of one value gets a `margin` on both sides.
fn widened<T: Copy + PartialEq + Add<Output = T> + Sub<Output = T>>([low, high]: [T; 2], margin: T) -> [T; 2] {
    if low == high { [low - margin, high + margin] } else { [low, high] }
}

/// The last bin includes its upper end.
fn count<T: Number + PartialOrd>(
    input: &Tensor,
    bounds: Option<[Element; 2]>,
    out: &mut Target,
    bin_of: impl Fn(T, [T; 2]) -> Option<usize>,
) -> Result<()> {
    let (values, mut counts) = (input.dense::<T>()?, zeroed::<i64>(out.element_count())?);
    let own_range = || [First::Smallest, First::Largest].map(|first| values[first.position(&values)]);
    let (range, last) = (bounds.map_or_else(own_range, |bounds| bounds.map(read_element)), counts.len() - 1);
    values.iter().filter_map(|&value| bin_of(value, range)).for_each(|bin| counts[bin.min(last)] += 1);
    out.store(&counts)
}

/// Plans `out[i]` = how often `self` holds `i`, or the sum of the `weights` at those positions.
pub fn aclnnBincount(card: &Card, self_: In, weights: Option<In>, minlength: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::of(Dtypes::INTEGERS))?;
    validate::dtype_in(&out, Dtypes::INDEX.and(&[ACL_FLOAT, ACL_DOUBLE]))?;
    validate::public_format(&[&self_, &out])?;
    validate::rank_within(&self_, 1..=1)?;
    if let Some(weights) = &weights {
        validate::dtype_in(weights, Dtypes::BASIC)?;
        validate::same_format(weights, &self_)?;
        validate::shape_is(weights, self_.dims())?;
    }
    if self_.is_empty() {
        return if minlength > 0 { constants(card, [(out, 0.0)]) } else { Ok(Plan::empty()) };
    }
    let size = out.dims().first().map_or(0, |&length| length as i64).max(minlength);
    validate::within("the larger of minlength and the length of out", size, 0..=i32::MAX.into())?;
    validate::result_fits(&[size as usize], &out)?;
    let on_ai_core = card.is(P950) && weights.as_ref().is_none_or(|weights| weights.dtype() == ACL_FLOAT);
    whole(card, (self_, weights, out), move |(bins, weights, mut out)| {
        let (bins, mut totals) = (bins.dense::<i64>()?, zeroed::<f64>(out.element_count())?);
        OnBadIndex::fault(on_ai_core).check("self", &bins, totals.len())?;
        let weights = dense_if_given::<f64>(&weights)?;
        for (at, &bin) in bins.iter().enumerate() {
            totals[bin as usize] += weights.as_ref().map_or(1.0, |weights| weights[at]);
        }
        out.store(&totals)
    })
}
