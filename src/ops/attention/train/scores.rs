//! What both passes share: their inputs, and the scores of a block of queries with the bias and the masks applied.

use std::borrow::Cow;
use std::ops::Range;

use super::super::sources::Table;
use super::super::triangle::{CORNER, NOT_CAUSAL, is_causal};
use super::shape::Shape;
use super::sparse::{self, Masking, Pattern};
use crate::base::{Finding, InSlot, Tuning};
use crate::kernels::copy::dense;
use crate::kernels::philox::Draws;
use crate::ops::prelude::*;
use crate::ops::random::dropout::draw_bits;
use crate::validate::require;

/// The card gives a hidden key this score, so a query whose keys are all hidden weighs them alike.
pub const HIDDEN: f32 = f32::MIN;
/// A bias that depends only on the distance between query and key may be given for the last so many queries.
const SHORT_BIAS_ROWS: usize = 1024;

pub struct Arguments {
    pub bias: Option<In>,
    pub drop_mask: Option<In>,
    pub sparse: sparse::Arguments,
    pub scale: f64,
    pub keep: f64,
    pub precision: i64,
    pub extras: Extras,
}

/// What only the later entry points can ask for.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub scales_before_bias: bool,
    /// For dropout without a mask.
    pub draws: Option<Draws>,
}

/// The inputs of a call that has passed its checks.
pub struct Inputs {
    pub shape: Shape,
    /// The query, the keys and the values.
    factors: [InSlot; 3],
    bias: Option<InSlot>,
    mask: Option<InSlot>,
    corner: Option<InSlot>,
    drop_mask: Option<InSlot>,
    pattern: Pattern,
    pub scale: f32,
    keep: f32,
    extras: Extras,
    /// Whether a query whose keys are all hidden gets zeros.
    skips_hidden_rows: bool,
}

/// The card takes an optional tensor without dimensions for none.
pub fn present(tensor: Option<In>) -> Option<In> {
    tensor.filter(|tensor| tensor.rank() > 0)
}

impl Inputs {
    pub fn new(
        card: &Card,
        shape: Shape,
        factors: [In; 3],
        given: Arguments,
        operands: &mut Operands,
    ) -> Result<Inputs> {
        let (queries, keep) = (shape.queries, given.keep as f32);
        require(keep > 0.0 && keep <= 1.0, || format!("keepProb is {}; it must be above 0 and at most 1", given.keep))?;
        let Masking { pattern, mask, corner } = Masking::new(card, &shape, given.sparse)?;
        if let Some(bias) = &given.bias {
            validate::same_dtype(bias, &factors[0])?;
            check_bias(&shape, bias, &pattern)?;
        }
        let bytes = shape.drop_mask_bytes();
        if let Some(bits) = &given.drop_mask {
            validate::dtype_in(bits, Dtypes::of(&[ACL_UINT8]))?;
            validate::at_least("the number of elements of dropMaskOptional", bits.element_count(), bytes)?;
        }
        let drop_mask = given.drop_mask.map(|bits| if bits.rank() == 1 { bits.narrowed(0, 0..bytes) } else { bits });
        let precision = given.precision;
        validate::undocumented(card, !(0..=2).contains(&precision), || format!("innerPrecise is {precision}"));
        let skips_hidden_rows = precision == 2 || pattern.leaves_a_query_out(queries);

        let factors = factors.map(|tensor| operands.reads(tensor));
        let [bias, mask, corner, drop_mask] =
            [given.bias, mask, corner, drop_mask].map(|tensor| tensor.map(|tensor| operands.reads(tensor)));
        let (scale, extras) = (given.scale as f32, given.extras);
        Ok(Inputs { shape, factors, bias, mask, corner, drop_mask, pattern, scale, keep, extras, skips_hidden_rows })
    }

    pub fn load<'a>(&'a self, launch: &'a Launch) -> Result<Scores<'a>> {
        let floats = |slot: InSlot| dense::<f32>(&launch[slot], launch.tuning);
        let table = |slot: Option<InSlot>| slot.map(|slot| Table::of(&launch[slot], launch.tuning)).transpose();
        let mut scores = Scores {
            inputs: self,
            query: floats(self.factors[0])?,
            keys: floats(self.factors[1])?,
            values: floats(self.factors[2])?,
            bias: table(self.bias)?,
            has_short_bias: self.bias.is_some_and(|slot| ![1, self.shape.queries].contains(&launch[slot].dims()[2])),
            mask: table(self.mask)?,
            drop_mask: self.drop_mask.map(|slot| dense::<u8>(&launch[slot], launch.tuning)).transpose()?,
            tuning: Tuning { threads: 1, ..launch.tuning },
            warning: None,
        };
        if let (None, Some(draws), true) = (&scores.drop_mask, self.extras.draws, self.keep < 1.0) {
            let mut bits = zeroed(self.shape.drop_mask_bytes())?;
            draw_bits(draws, 1.0 - f64::from(self.keep), 0, &mut bits);
            scores.drop_mask = Some(Cow::Owned(bits));
        }
        if self.corner.map(floats).transpose()?.is_some_and(|corner| !is_causal(&corner, CORNER)) {
            scores.warning = Some(validate::unlisted(NOT_CAUSAL));
        } else if self.mask.is_some_and(|slot| scores.mask_exceeds_pattern(launch[slot].dims())) {
            let what = "attenMaskOptional leaves a key open that preTokens, nextTokens or prefixOptional rule out";
            scores.warning = Some(validate::unlisted(what));
        }
        Ok(scores)
    }
}

fn check_bias(shape: &Shape, bias: &In, pattern: &Pattern) -> Result<()> {
    validate::rank_within(bias, 4..=4)?;
    let (name, dims, Shape { batch, heads, queries, keys, .. }) = (bias.name, bias.dims(), *shape);
    let is_short = dims[2] == SHORT_BIAS_ROWS && queries > SHORT_BIAS_ROWS;
    let has_rows = is_short || [1, queries].contains(&dims[2]);
    require([1, batch].contains(&dims[0]) && dims[1] == heads && has_rows && dims[3] == keys, || {
        format!("{name} has shape {dims:?}; it must be [1 or {batch}, {heads}, 1 or {queries}, {keys}]")
    })?;
    require(!is_short || queries == keys && pattern.is_causal(queries), || {
        format!("{name} has {SHORT_BIAS_ROWS} rows for {queries} queries; that needs as many keys, and a causal mask")
    })
}

/// The inputs as a task finds them. A `head` counts through the whole batch.
pub struct Scores<'a> {
    inputs: &'a Inputs,
    query: Cow<'a, [f32]>,
    keys: Cow<'a, [f32]>,
    values: Cow<'a, [f32]>,
    bias: Option<Table>,
    has_short_bias: bool,
    mask: Option<Table>,
    drop_mask: Option<Cow<'a, [u8]>>,
    /// For the products within one thread's share.
    pub tuning: Tuning,
    pub warning: Option<Finding>,
}

/// Some rows of one of the matrices of `length` rows of `width` that follow each other in `values`.
pub fn rows_of<'a>(values: &'a [f32], [length, width]: [usize; 2], matrix: usize, rows: &Range<usize>) -> Matrix<'a> {
    Matrix::dense(&values[(matrix * length + rows.start) * width..], [rows.len(), width])
}

impl Scores<'_> {
    pub fn query(&self, head: usize, queries: &Range<usize>) -> Matrix<'_> {
        let shape = &self.inputs.shape;
        rows_of(&self.query, [shape.queries, shape.depth], head, queries)
    }

    pub fn keys(&self, head: usize, keys: &Range<usize>) -> Matrix<'_> {
        let shape = &self.inputs.shape;
        rows_of(&self.keys, [shape.keys, shape.depth], head / shape.group(), keys)
    }

    pub fn values(&self, head: usize, keys: &Range<usize>) -> Matrix<'_> {
        let shape = &self.inputs.shape;
        rows_of(&self.values, [shape.keys, shape.value_depth], head / shape.group(), keys)
    }

    /// Makes `scores` a row for each query, and returns the keys of its columns. Those that no query sees are left out.
    pub fn compute(&self, head: usize, queries: &Range<usize>, scores: &mut Vec<f32>) -> Option<Range<usize>> {
        let heads = self.inputs.shape.heads;
        let place = |query: usize| [head / heads, head % heads, query];
        let spans: Vec<_> = queries.clone().map(|query| self.span(place(query))).collect();
        let filled = spans.iter().filter(|span| !span.is_empty()).cloned();
        let keys = filled.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end))?;
        scores.resize(queries.len() * keys.len(), 0.0);
        matmul_into(&self.query(head, queries), &self.keys(head, &keys).transposed(), scores, self.tuning);
        for ((query, span), row) in zip(zip(queries.clone(), spans), scores.chunks_mut(keys.len())) {
            let columns = if span.is_empty() { 0..0 } else { span.start - keys.start..span.end - keys.start };
            row[..columns.start].fill(f32::NEG_INFINITY);
            row[columns.end..].fill(f32::NEG_INFINITY);
            if !span.is_empty() {
                self.adjust(place(query), span, &mut row[columns]);
            }
        }
        Some(keys)
    }

    /// Applies dropout to one query's row, which starts at `first_key`.
    pub fn drop_out(&self, head: usize, query: usize, first_key: usize, row: &mut [f32]) {
        let (Some(bits), Inputs { shape, keep, .. }) = (&self.drop_mask, self.inputs) else { return };
        let scale = keep.recip();
        for (bit, value) in zip((head * shape.queries + query) * shape.keys + first_key.., row) {
            *value = if bits[bit / 8] >> (bit % 8) & 1 == 1 { *value * scale } else { 0.0 };
        }
    }

    /// The keys that take part in a query's softmax, without the hidden ones at either end.
    fn span(&self, place: [usize; 3]) -> Range<usize> {
        let keys = self.inputs.pattern.keys_of(place[0], place[2]);
        let Some(row) = self.mask.as_ref().and_then(|mask| mask.row(place).get(keys.clone())) else { return keys };
        match (row.iter().position(|&hidden| hidden == 0.0), row.iter().rposition(|&hidden| hidden == 0.0)) {
            (Some(first), Some(last)) => keys.start + first..keys.start + last + 1,
            _ if self.inputs.skips_hidden_rows => 0..0,
            _ => keys,
        }
    }

    fn adjust(&self, place: [usize; 3], keys: Range<usize>, scores: &mut [f32]) {
        let scale = |scores: &mut [f32]| scores.iter_mut().for_each(|score| *score *= self.inputs.scale);
        if self.inputs.extras.scales_before_bias {
            scale(scores);
        }
        if let Some(bias) = &self.bias {
            let [member, head, query] = place;
            let missing = if self.has_short_bias { self.inputs.shape.queries - SHORT_BIAS_ROWS } else { 0 };
            // A query without a row borrows a later query's, from the same distance on.
            let row = query.checked_sub(missing).unwrap_or(query % SHORT_BIAS_ROWS);
            let biases = &bias.row([member, head, row])[missing + row - query + keys.start..];
            zip(&mut *scores, biases).for_each(|(score, bias)| *score += bias);
        }
        if !self.inputs.extras.scales_before_bias {
            scale(scores);
        }
        if let Some(mask) = &self.mask {
            let hide = |(score, &hidden): (&mut f32, &f32)| *score = if hidden == 0.0 { *score } else { HIDDEN };
            zip(scores, &mask.row(place)[keys]).for_each(hide);
        }
    }

    /// The card then follows the mask or the pattern, depending on how it cuts its blocks.
    fn mask_exceeds_pattern(&self, dims: &[usize]) -> bool {
        let Some(mask) = &self.mask else { return false };
        (0..dims[0] * dims[1] * dims[2]).any(|number| {
            let place = [number / dims[2] / dims[1], number / dims[2] % dims[1], number % dims[2]];
            let (row, keys) = (mask.row(place), self.inputs.pattern.keys_of(place[0], place[2]));
            row[..keys.start].contains(&0.0) || row[keys.end..].contains(&0.0)
        })
    }
}
