//! The distinct elements or slices. Phase two waits for the stream, and gives each output the shape of its result.

use super::types::{POSITIONS, REALS};
use crate::ops::prelude::*;

const DTYPES: Dtypes = REALS.and(Dtypes::WIDE_UNSIGNED).and(&[ACL_BOOL]);
/// The `dim` that stands for none.
const NO_DIM: i64 = 1000;

/// Plans `valueOut` = the distinct elements of `self` in rising order, and `inverseOut` = the place of each element
/// among them. Phase two waits for the stream, and gives `valueOut` the shape of the result.
pub fn aclnnUnique(
    card: &Card,
    self_: In,
    sorted: bool,
    returnInverse: bool,
    valueOut: Out,
    inverseOut: Out,
) -> Result<Plan> {
    // A sorted order is also one of those that the card may give without `sorted`.
    let _ = sorted;
    check(card, &self_, DTYPES, &[&inverseOut])?;
    if returnInverse {
        validate::shape_is(&inverseOut, self_.dims())?;
    }
    of_elements(card, self_, valueOut, [returnInverse.then_some(inverseOut), None])
}

/// As `aclnnUnique`, and `countsOut` = how often each occurs.
#[doc(alias = "aclnn_unique2.h")]
pub fn aclnnUnique2(
    card: &Card,
    self_: In,
    sorted: bool,
    returnInverse: bool,
    returnCounts: bool,
    valueOut: Out,
    inverseOut: Out,
    countsOut: Out,
) -> Result<Plan> {
    let _ = sorted;
    check(card, &self_, DTYPES, &[&inverseOut, &countsOut])?;
    if returnInverse || returnCounts {
        validate::shape_is(&inverseOut, self_.dims())?;
    }
    if returnCounts {
        validate::shape_is(&countsOut, valueOut.dims())?;
    }
    let has_inverse = returnInverse || returnCounts && !card.is(P950);
    of_elements(card, self_, valueOut, [has_inverse.then_some(inverseOut), returnCounts.then_some(countsOut)])
}

/// As `aclnnUnique2`, for the slices of `self` along `dim`.
pub fn aclnnUniqueDim(
    card: &Card,
    self_: In,
    sorted: bool,
    returnInverse: bool,
    dim: Int,
    valueOut: Out,
    inverseOut: Out,
    countsOut: Out,
) -> Result<Plan> {
    let _ = sorted;
    check(card, &self_, DTYPES, &[&inverseOut, &countsOut])?;
    validate::same_dtype(&valueOut, &self_)?;
    let unique = Unique { axis: Some(validate::axis(dim, &self_)?), sorts: true, splits_zeros: false };
    unique.plan(card, self_, valueOut, [returnInverse.then_some(inverseOut), Some(countsOut)])
}

/// As `aclnnUniqueDim`, but only equal neighbours are merged. A `dim` of 1000 stands for the single elements.
pub fn aclnnUniqueConsecutive(
    card: &Card,
    self_: In,
    returnInverse: bool,
    returnCounts: bool,
    dim: Int,
    valueOut: Out,
    inverseOut: Out,
    countsOut: Out,
) -> Result<Plan> {
    check(card, &self_, DTYPES.and(Dtypes::COMPLEX), &[&inverseOut, &countsOut])?;
    validate::same_dtype(&valueOut, &self_)?;
    let axis = (*dim != NO_DIM).then(|| validate::axis(dim, &self_)).transpose()?;
    let unique = Unique { axis, sorts: false, splits_zeros: false };
    unique.plan(card, self_, valueOut, [returnInverse.then_some(inverseOut), returnCounts.then_some(countsOut)])
}

fn check(card: &Card, source: &In, dtypes: Dtypes, positions: &[&Out]) -> Result<()> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(source, dtypes.and_bfloat16(card))?;
    positions.iter().try_for_each(|out| validate::dtype_in(out, POSITIONS))?;
    validate::rank_at_most(source, 8)
}

fn of_elements(card: &Card, source: In, values: Out, others: [Option<Out>; 2]) -> Result<Plan> {
    // The kernel writes the type of its input, whatever that of the output.
    if !source.is_empty() {
        validate::same_dtype(&values, &source).map_err(validate::in_planning)?;
    }
    Unique { axis: None, sorts: true, splits_zeros: card.is(A2) }.plan(card, source, values, others)
}

/// The key of a NaN, which sorts last and equals nothing.
const NAN: i128 = i128::MAX;

#[derive(Clone, Copy)]
struct Unique {
    axis: Option<usize>,
    sorts: bool,
    /// Whether -0 and 0 count as two values.
    splits_zeros: bool,
}

impl Unique {
    /// `others` are the inverse and the counts.
    fn plan(self, card: &Card, source: In, values: Out, others: [Option<Out>; 2]) -> Result<Plan> {
        if source.is_empty() {
            return Ok(Plan::empty());
        }
        for out in others.iter().flatten().chain([&values]) {
            validate::undocumented(card, !out.is_contiguous(), || format!("{} is not contiguous", out.name));
        }
        let axis = self.axis.filter(|_| source.rank() > 0);
        let operands = (source, Resized(values), others.map(|out| out.map(Resized)));
        rearrange(card, operands, move |(source, mut values, [inverse, counts])| {
            let (dims, count) = (source.dims(), axis.map_or(source.element_count(), |axis| source.dims()[axis]));
            let order: Dims = axis.into_iter().chain((0..dims.len()).filter(|&other| Some(other) != axis)).collect();
            let groups = Groups::of(&self.keys(&source.permuted(&order))?, count, self.sorts)?;
            let (found, firsts) = (groups.firsts.len(), groups.firsts.iter().copied());
            match axis {
                Some(axis) => {
                    let mut shape = Dims::from_slice(dims);
                    shape[axis] = found;
                    values.shaped(&shape)?.pick_slices(&source, axis, firsts)?;
                }
                None => values.shaped(&[found])?.pick_elements(&source, firsts)?,
            }
            if let Some(mut inverse) = inverse {
                inverse.shaped(axis.map_or(dims, |axis| &dims[axis..=axis]))?.store(&groups.inverse)?;
            }
            counts.map_or(Ok(()), |mut counts| counts.shaped(&[found])?.store(&groups.counts))
        })
    }

    /// Integers that compare as the elements do, so that one sort serves every type.
    fn keys(self, source: &Tensor) -> Result<Vec<i128>> {
        let ordinal = |value: f64| {
            let bits = if self.splits_zeros { value } else { value + 0.0 }.to_bits() as i64;
            if bits < 0 { bits ^ i64::MAX } else { bits }
        };
        let of_complex = |value: &Complex64| match value.is_nan() {
            true => NAN,
            false => i128::from(ordinal(value.re)) << 64 | i128::from(ordinal(value.im) as u64),
        };
        let mut keys = zeroed::<i128>(source.element_count())?;
        match source.dtype() {
            ACL_UINT64 => fill(&mut keys, source.dense::<u64>()?.iter().map(|&value| value.into())),
            dtype if Category::of(dtype) < Some(Category::Floating) => {
                fill(&mut keys, source.dense::<i64>()?.iter().map(|&value| value.into()));
            }
            _ => fill(&mut keys, source.dense::<Complex64>()?.iter().map(of_complex)),
        }
        Ok(keys)
    }
}

/// The runs of equal slices.
struct Groups {
    firsts: Vec<usize>,
    counts: Vec<i64>,
    /// The group of each slice.
    inverse: Vec<i64>,
}

impl Groups {
    /// `keys` are those of `count` slices, one after another.
    fn of(keys: &[i128], count: usize, sorts: bool) -> Result<Groups> {
        let (width, mut order) = (keys.len() / count, zeroed::<usize>(count)?);
        let slice = |number: usize| &keys[number * width..][..width];
        fill(&mut order, 0..);
        if sorts {
            order.sort_by_key(|&number| slice(number));
        }
        let mut groups = Groups { firsts: Vec::new(), counts: Vec::new(), inverse: zeroed(count)? };
        for (members, group) in order.chunk_by(|&a, &b| slice(a) == slice(b) && !slice(a).contains(&NAN)).zip(0..) {
            groups.firsts.push(members[0]);
            groups.counts.push(members.len() as i64);
            members.iter().for_each(|&member| groups.inverse[member] = group);
        }
        Ok(groups)
    }
}
