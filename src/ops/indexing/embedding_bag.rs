//! Sums, means and maxima of bags of rows of a table.

use crate::ops::bad_index::{check_indices, out_of_bounds};
use crate::ops::prelude::*;

/// Plans `output[i]` = the sum (`mode` 0), mean (1) or maximum of the rows of `weight` that `indices` picks from
/// `offsets[i]` on, without row `paddingIdx`. The other outputs are for the backward pass.
pub fn aclnnEmbeddingBag(
    card: &Card,
    weight: In,
    indices: In,
    offsets: In,
    scaleGradByFreq: bool,
    mode: i64,
    sparse: bool,
    perSampleWeights: Option<In>,
    includeLastOffset: bool,
    paddingIdx: i64,
    output: Out,
    offset2bag: Out,
    bagSize: Out,
    maxIndices: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::undocumented(card, scaleGradByFreq || sparse, || "scaleGradByFreq or sparse is true".to_owned());
    let mode = match mode {
        0 => Mode::Sum,
        1 => Mode::Mean,
        _ => Mode::Max,
    };
    let bags = Bags { mode, padding: paddingIdx, has_register_cores: card.is(P950) };
    bags.check_inputs(card, [&weight, &indices, &offsets], perSampleWeights.as_ref())?;
    validate::same_dtype(&output, &weight)?;
    let count = offsets.element_count().checked_sub(includeLastOffset.into());
    let count =
        count.ok_or_else(|| Error::invalid("offsets is empty; with includeLastOffset it must have an element"))?;
    validate::shape_is(&output, &[count, weight.dims()[1]])?;
    bags.check_records([&indices, &offsets], &output, [&offset2bag, &bagSize, &maxIndices])?;
    if weight.is_empty() || indices.is_empty() || offsets.is_empty() {
        return Ok(Plan::empty());
    }
    if !card.is(P950) {
        validate::at_least("the number of bags in offsets", count, 1).map_err(validate::in_planning)?;
    }
    // Each row of a matrix is a bag, and the offsets only give their number.
    if indices.rank() == 2 {
        validate::shape_is(&indices, &[count, indices.dims()[1]])?;
    }
    let scales = perSampleWeights.filter(|_| mode == Mode::Sum);
    let offset2bag = Some(offset2bag).filter(|out| !out.is_empty());
    let maxIndices = Some(maxIndices).filter(|_| mode == Mode::Max || !card.is(P950));
    let operands = ([weight, indices, offsets], scales, [output, bagSize], [offset2bag, maxIndices]);
    whole(card, operands, move |(inputs, scales, outputs, records)| bags.run(inputs, scales, outputs, records))
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Sum,
    Mean,
    Max,
}

#[derive(Clone, Copy)]
struct Bags {
    mode: Mode,
    padding: i64,
    has_register_cores: bool,
}

impl Bags {
    fn check_inputs(self, card: &Card, [weight, indices, offsets]: [&In; 3], scales: Option<&In>) -> Result<()> {
        const WHOLE: Dtypes = Dtypes::INDEX.and(&[ACL_INT16, ACL_INT8, ACL_UINT8]);
        validate::dtype_in(weight, Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(NEWER | P310B), &[ACL_BF16]))?;
        validate::dtype_in(indices, WHOLE)?;
        validate::dtype_in(offsets, if Dtypes::INDEX.contains(indices.dtype()) { WHOLE } else { Dtypes::INDEX })?;
        let most_axes = if self.has_register_cores { 2 } else { 1 };
        validate::rank_within(weight, 2..=2)?;
        validate::rank_at_most(indices, most_axes)?;
        validate::rank_at_most(offsets, 1)?;
        scales.map_or(Ok(()), |scales| {
            validate::same_dtype(scales, weight)?;
            validate::rank_within(scales, 1..=most_axes)?;
            validate::require(self.mode == Mode::Sum || self.has_register_cores, || {
                "perSampleWeights is given; unless mode is 0 it must be null".to_owned()
            })?;
            validate::count_is(scales, indices.element_count())
        })
    }

    fn check_records(self, [indices, offsets]: [&In; 2], output: &Out, records: [&Out; 3]) -> Result<()> {
        records.into_iter().try_for_each(|record| validate::dtype_in(record, Dtypes::INDEX))?;
        let ([owners, sizes, winners], count) = (records, output.dims()[0]);
        validate::rank_at_most(owners, 1)?;
        validate::rank_at_most(sizes, 1)?;
        if !owners.is_empty() {
            validate::count_is(owners, indices.element_count())?;
        }
        validate::count_is(sizes, if self.has_register_cores { offsets.element_count() } else { count })?;
        match self.mode {
            Mode::Max => validate::shape_is(winners, output.dims()),
            _ if self.has_register_cores => validate::rank_at_most(winners, 2),
            _ => validate::rank_at_most(winners, 1).and_then(|()| validate::count_is(winners, count)),
        }
    }

    fn run(
        self,
        [weight, indices, offsets]: [Tensor; 3],
        scales: Option<Tensor>,
        [mut output, mut sizes_out]: [Target; 2],
        [owners_out, winners_out]: [Option<Target>; 2],
    ) -> Result<()> {
        let (picks, bounds) = (indices.dense::<i64>()?, bounds(&indices, &offsets, output.dims()[0])?);
        let (bound, width) = (weight.dims()[0], weight.dims()[1]);
        check_indices("indices", &picks, bound, |pick| pick == self.padding)?;

        let scales = scales.as_ref().map(Tensor::dense::<f32>).transpose()?;
        let (mut totals, mut winners) =
            (zeroed::<f32>(output.element_count())?, zeroed::<i64>(output.element_count())?);
        let (mut sizes, mut owners) = (zeroed::<i64>(sizes_out.element_count())?, zeroed::<i64>(picks.len())?);
        winners.fill(if self.has_register_cores { -1 } else { 0 });
        for (bag, (totals, winners)) in zip(totals.chunks_mut(width), winners.chunks_mut(width)).enumerate() {
            owners[bounds[bag]..bounds[bag + 1]].fill(bag as i64);
            for at in (bounds[bag]..bounds[bag + 1]).filter(|&at| picks[at] != self.padding) {
                let row = weight.narrowed(0, picks[at] as usize..picks[at] as usize + 1);
                let scale = scales.as_ref().map_or(1.0, |scales| scales[at]);
                for ((total, winner), &value) in zip(zip(&mut *totals, &mut *winners), &*row.dense::<f32>()?) {
                    if self.mode != Mode::Max {
                        *total += scale * value;
                    } else if sizes[bag] == 0 || self.beats(value, *total) {
                        (*total, *winner) = (value, picks[at]);
                    }
                }
                sizes[bag] += 1;
            }
            if self.mode == Mode::Mean {
                totals.iter_mut().for_each(|total| *total /= sizes[bag].max(1) as f32);
            }
        }
        // The older products count nothing for a sum, and give the sizes again in place of the winners.
        if self.mode == Mode::Sum && !self.has_register_cores {
            sizes.fill(0);
        }
        output.store(&totals)?;
        sizes_out.store(&sizes)?;
        owners_out.map_or(Ok(()), |mut out| out.store(&owners))?;
        winners_out.map_or(Ok(()), |mut out| out.store(if self.mode == Mode::Max { &winners } else { &sizes }))
    }

    /// Where one of the two is NaN, the older products take the new value, and Ascend950 keeps the old.
    fn beats(self, value: f32, best: f32) -> bool {
        value.partial_cmp(&best).map_or(!self.has_register_cores, |order| order.is_gt())
    }
}

/// Where each bag starts, and where the last one ends. The card reads neither of the two ends from the offsets.
fn bounds(indices: &Tensor, offsets: &Tensor, count: usize) -> Result<Vec<usize>> {
    let (total, offsets, mut bounds) = (indices.element_count(), offsets.dense::<i64>()?, zeroed::<usize>(count + 1)?);
    for bag in 1..count {
        let (least, start) =
            (bounds[bag - 1], if let &[_, size] = indices.dims() { (bag * size) as i64 } else { offsets[bag] });
        if !(least as i64..=total as i64).contains(&start) {
            return Err(out_of_bounds(format!(
                "offsets holds {start} at position {bag}; it must be from {least} to {total}"
            )));
        }
        bounds[bag] = start as usize;
    }
    bounds[count] = total;
    Ok(bounds)
}
