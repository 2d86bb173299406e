//! Sampling categories by their weights.

use super::origin::{Origin, SIGNED, resumed};
use crate::kernels::copy::{copy, dense, view_of};
use crate::kernels::philox::{Draws, chance};
use crate::kernels::pool;
use crate::ops::prelude::*;

const MOST_CATEGORIES: usize = 1 << 24;
/// With more weights than this, A2 samples on its cores instead of its CPU.
const MOST_ON_CPU: usize = 5000;

/// Plans drawing `numsamples` categories from each row of `self`, in proportion to the weights that it holds.
pub fn aclnnMultinomial(
    card: &Card,
    self_: In,
    numsamples: i64,
    replacement: bool,
    seed: i64,
    offset: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let draws = draws_for(card, &self_, replacement && numsamples > 1, seed, offset);
    sample(card, self_, numsamples, replacement, Origin::given(draws), out)
}

/// Plans `aclnnMultinomial` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
#[doc(alias = "aclnn_multinomial.h")]
pub fn aclnnMultinomialTensor(
    card: &Card,
    self_: In,
    numsamples: i64,
    replacement: bool,
    seedTensor: In,
    offsetTensor: In,
    offset: i64,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let draws = draws_for(card, &self_, replacement && numsamples > 1, 0, offset);
    let origin = Origin::stored(draws, seedTensor, offsetTensor);
    if !self_.is_empty() && (!card.is(NEWER) || self_.element_count() <= MOST_ON_CPU) {
        origin.dtypes_in(SIGNED)?;
    }
    sample(card, self_, numsamples, replacement, origin, out)
}

fn draws_for(card: &Card, weights: &In, is_independent: bool, seed: i64, offset: i64) -> Draws {
    let is_by_thread = is_independent && card.is(P950) && weights.dtype() != ACL_DOUBLE;
    if is_by_thread { Draws::by_thread(seed, offset) } else { Draws::new(seed, offset) }
}

fn sample(card: &Card, self_: In, numsamples: i64, replacement: bool, origin: Origin, out: Out) -> Result<Plan> {
    validate::dtype_in(&self_, Dtypes::FLOATS.and_bfloat16(card))?;
    validate::of_type(&out, &[ACL_INT64])?;
    validate::rank_within(&self_, 1..=2)?;
    validate::at_least("numsamples", numsamples, 1)?;
    let (samples, (&categories, rows)) = (numsamples as usize, self_.dims().split_last().expect("an axis"));
    validate::shape_is(&out, &[rows, &[samples]].concat())?;
    if !replacement {
        validate::within("numsamples without replacement", samples, 1..=categories)?;
    }
    validate::within("the number of categories of self", categories, 0..=MOST_CATEGORIES)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::packable(&self_).map_err(validate::as_null_pointer)?;

    let (is_independent, draws) = (replacement && samples > 1, origin.draws);
    // The cores of A2 draw one row of numbers for all rows of weights.
    let is_shared = card.is(A2) && self_.element_count() > MOST_ON_CPU;
    let blocks_per_row = if is_shared { 0 } else { samples.next_multiple_of(128) };

    let mut operands = Operands::default();
    let (weights, out) = (operands.reads(self_), operands.writes(out));
    let stored = origin.into_tensors(card)?.map(|tensors| tensors.map(|tensor| operands.reads(tensor)));
    validate::planned(card, operands, move |launch: &Launch| {
        let draws = resumed(draws, stored.map(|slots| slots.map(|slot| &launch[slot])), launch.tuning)?;
        let (weights, out) = (dense::<f64>(&launch[weights], launch.tuning)?, &launch[out]);
        let mut picks = zeroed::<i64>(out.element_count())?;
        pool::for_each_chunk(launch.tuning, &mut picks, samples, 64 * (categories + samples), |row, picks| {
            let weights = &weights[row * categories..][..categories];
            if is_independent {
                pick_independently(weights, |sample| chance(draws.block(row * blocks_per_row + sample)[0]), picks);
            } else {
                pick_distinct(weights, draws, row * categories, picks);
            }
        });
        copy(&view_of(&mut picks, out.dims()), out, launch.tuning)?;
        let bad_row = weights.chunks(categories).position(|row| !is_distribution(row));
        let what = |row| format!("row {row} of self has a negative, infinite or NaN weight, or only zeros");
        Ok(Done::from(bad_row.map(|row| validate::unlisted(&what(row)))))
    })
}

fn is_distribution(weights: &[f64]) -> bool {
    weights.iter().all(|weight| (0.0..f64::INFINITY).contains(weight)) && weights.iter().any(|&weight| weight > 0.0)
}

/// Each pick is the first category at which the running sum reaches its share of the total.
fn pick_independently(weights: &[f64], share: impl Fn(usize) -> f32, picks: &mut [i64]) {
    let mut total = 0.0;
    let add = |weight: &f64| {
        total += weight;
        total
    };
    let sums: Vec<f64> = weights.iter().map(add).collect();
    for (sample, pick) in picks.iter_mut().enumerate() {
        let wanted = f64::from(share(sample)) * total;
        *pick = sums.partition_point(|&sum| sum < wanted).min(sums.len() - 1) as i64;
    }
}

/// Categories race, each with an exponential time divided by its weight, and are picked as they arrive.
fn pick_distinct(weights: &[f64], draws: Draws, first: usize, picks: &mut [i64]) {
    let mut times = vec![0.0; weights.len()];
    draws.fill(first, &mut times, |words| words.map(|word| -libm::log((f64::from(word) + 0.5) / (1u64 << 32) as f64)));
    let mut speeds: Vec<(f64, i64)> = zip(zip(weights, times).map(|(weight, time)| weight / time), 0..).collect();
    let faster = |a: &(f64, i64), b: &(f64, i64)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    speeds.select_nth_unstable_by(picks.len() - 1, faster);
    speeds[..picks.len()].sort_unstable_by(faster);
    fill(picks, speeds.iter().map(|&(_, category)| category));
}
