//! `softmax(scale * Q K^T + bias) V`, for a block of queries and a run of keys at a time. It knows no operator's rules.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use super::sources::{Cache, Piece, Table, combine};
use crate::base::{Tuning, View, lock};
use crate::kernels::copy::dense;
use crate::kernels::exponential::exp;
use crate::kernels::pool;
use crate::ops::prelude::*;

const BLOCK_ROWS: usize = 96;
const RUN_KEYS: usize = 256;

/// One member of the batch.
pub struct Sequence {
    /// The other queries see no key.
    pub queries: Range<usize>,
    pub pieces: Vec<Piece>,
    /// Query `i` of those sees the keys from `i + band[0]` to `i + band[1]`, counted through the pieces.
    pub band: [i64; 2],
}

pub struct Attention<'a> {
    /// As [`grouped`] arranges it.
    pub query: View<'a>,
    pub keys: Cache<'a>,
    pub values: Cache<'a>,
    /// Further channels of the query, grouped like it, and of the keys.
    pub rope: Option<(View<'a>, Cache<'a>)>,
    /// One for each item of the query, or several that follow each other in its only item.
    pub sequences: Vec<Sequence>,
    pub scale: f32,
    /// These two are `[batch, head, query, column]`. The mask hides a key where it is not 0.
    pub bias: Option<Table>,
    pub mask: Option<Table>,
}

/// Turns `[batch, head, token, channel]` into `[batch, key head, token, head of the group, channel]`, so that the rows
/// which meet the same keys follow each other.
pub fn grouped<T: Restride>(tensor: &T, key_heads: usize) -> T {
    let heads = tensor.geometry().0[1];
    tensor.unflattened(1, &[key_heads, heads / key_heads]).permuted(&[0, 1, 3, 2, 4])
}

/// Rows that share their keys, and the room for their results.
struct Block<'a> {
    batch: usize,
    key_head: usize,
    sequence: &'a Sequence,
    first_row: usize,
    query: &'a [f32],
    rope: &'a [f32],
    out: &'a mut [f32],
    log_sums: &'a mut [f32],
}

/// Splits `length` values off the front, after the first `skipped`.
fn take<'a>(rest: &mut &'a mut [f32], skipped: usize, length: usize) -> &'a mut [f32] {
    &mut rest.split_off_mut(..skipped + length).expect("the sequences lie in order inside the query")[skipped..]
}

impl Attention<'_> {
    /// The results in the order of the query, and the logarithm of each row's sum of exponentials. A row that sees no
    /// key gets zeros and infinity.
    pub fn run(&self, tuning: Tuning) -> Result<(Vec<f32>, Vec<f32>)> {
        let &[items, key_heads, tokens, group, depth] = self.query.dims() else { unreachable!("a grouped query") };
        let query = dense::<f32>(&self.query, tuning)?;
        let rope = self.rope.as_ref().map(|(query, _)| dense::<f32>(query, tuning)).transpose()?;
        let (rope, count, width) = (rope.unwrap_or_default(), query.len() / depth, self.values.sources[0].dims()[3]);
        let (mut out, mut log_sums) = (zeroed::<f32>(count.saturating_mul(width))?, zeroed::<f32>(count)?);
        log_sums.fill(f32::INFINITY);

        let (mut blocks, rows, rope_depth) = (Vec::new(), tokens * group, rope.len() / count);
        for (number, (mut out, mut log_sums)) in
            zip(out.chunks_mut(rows * width), log_sums.chunks_mut(rows)).enumerate()
        {
            let (batch, key_head, shared) = (number / key_heads, number % key_heads, self.sequences.len() / items);
            for sequence in &self.sequences[batch * shared..][..shared] {
                let Range { start, end } = sequence.queries;
                for first_row in (start * group..end * group).step_by(BLOCK_ROWS) {
                    let (skipped, length) =
                        (first_row - (rows - log_sums.len()), BLOCK_ROWS.min(end * group - first_row));
                    let (out, log_sums) =
                        (take(&mut out, skipped * width, length * width), take(&mut log_sums, skipped, length));
                    let [query, rope] = [(&query, depth), (&rope, rope_depth)]
                        .map(|(all, depth)| &all[(number * rows + first_row) * depth..][..length * depth]);
                    blocks.push(Mutex::new(Block { batch, key_head, sequence, first_row, query, rope, out, log_sums }));
                }
            }
        }

        let key_count = |sequence: &Sequence| sequence.pieces.iter().map(|piece| piece.tokens.len()).sum::<usize>();
        let longest = self.sequences.iter().map(key_count).max().unwrap_or(0);
        let (cost, failure) = (longest.saturating_mul(depth * (4 + rows.min(BLOCK_ROWS) / 2)), OnceLock::new());
        pool::for_each_range(tuning, blocks.len(), cost, |numbers| {
            let mut buffers = Default::default();
            for block in &blocks[numbers] {
                let mut block = lock(block);
                if let Err(error) = self.attend(&mut block, &mut buffers, Tuning { threads: 1, ..tuning }) {
                    drop(failure.set(error));
                }
            }
        });
        drop(blocks);
        failure.into_inner().map_or(Ok((out, log_sums)), Err)
    }

    fn attend(&self, block: &mut Block, [scores, update, room]: &mut [Vec<f32>; 3], tuning: Tuning) -> Result<()> {
        let (group, depth, rows) = (self.query.dims()[3], self.query.dims()[4], block.log_sums.len());
        let (batch, key_head, first_row) = (block.batch, block.key_head, block.first_row);
        let (sequence, width) = (block.sequence, block.out.len() / rows);
        let place = |row: usize| [batch, key_head * group + (first_row + row) % group, (first_row + row) / group];
        // Which of `count` keys, from number `first` on, lie in a row's band.
        let seen = |row: usize, first: usize, count: usize| {
            let diagonal = (place(row)[2] - sequence.queries.start) as i64 - first as i64;
            let [start, end] = [sequence.band[0], sequence.band[1] + 1].map(|side| diagonal + side);
            start.clamp(0, count as i64) as usize..end.clamp(0, count as i64) as usize
        };
        let (mut tops, mut totals) = ([f32::NEG_INFINITY; BLOCK_ROWS], [0.0; BLOCK_ROWS]);
        let mut passed = 0;
        for piece in &sequence.pieces {
            let count = piece.tokens.len();
            let wanted = seen(0, passed, count).start..seen(rows - 1, passed, count).end;
            for start in wanted.clone().step_by(RUN_KEYS) {
                let run = piece.part(start..wanted.end.min(start + RUN_KEYS));
                let length = (0..rows).map(|row| self.open_length(place(row), &run)).max().unwrap_or(0);
                if length == 0 {
                    continue;
                }
                let run = run.part(0..length);
                scores.resize(rows * length, 0.0);
                let keys = self.keys.matrix(&run, [batch, key_head], room, tuning)?.transposed();
                matmul_into(&Matrix::dense(block.query, [rows, depth]), &keys, scores, tuning);
                drop(keys);
                if let Some((_, keys)) = &self.rope {
                    update.resize(rows * length, 0.0);
                    let keys = keys.matrix(&run, [batch, key_head], room, tuning)?.transposed();
                    matmul_into(&Matrix::dense(block.rope, [rows, block.rope.len() / rows]), &keys, update, tuning);
                    combine(scores, update, |score, update| score + update);
                }
                update.resize(rows * width, 0.0);
                for (row, (scores, out)) in zip(scores.chunks_mut(length), block.out.chunks_mut(width)).enumerate() {
                    self.adjust(scores, place(row), &run, seen(row, passed + start, length));
                    let fading = exponentiate(scores, &mut tops[row]);
                    totals[row] = totals[row] * fading + sum(scores);
                    out.iter_mut().for_each(|value| *value *= fading);
                }
                let values = self.values.matrix(&run, [batch, key_head], room, tuning)?;
                matmul_into(&Matrix::dense(scores, [rows, length]), &values, update, tuning);
                combine(block.out, update, |value, update| value + update);
            }
            passed += count;
        }
        for (row, out) in block.out.chunks_mut(width).enumerate().filter(|&(row, _)| totals[row] != 0.0) {
            out.iter_mut().for_each(|value| *value /= totals[row]);
            block.log_sums[row] = tops[row] + libm::logf(totals[row]);
        }
        Ok(())
    }

    /// How much of the run is left without the hidden keys at its end. A causal mask or a padded cache has many.
    fn open_length(&self, place: [usize; 3], run: &Piece) -> usize {
        let last = match (&self.mask, &self.bias) {
            (Some(mask), _) => mask.row(place)[run.columns()].iter().rposition(|&hidden| hidden == 0.0),
            (_, Some(bias)) => bias.row(place)[run.columns()].iter().rposition(|&bias| bias != f32::NEG_INFINITY),
            _ => return run.tokens.len(),
        };
        last.map_or(0, |last| last + 1)
    }

    fn adjust(&self, scores: &mut [f32], place: [usize; 3], run: &Piece, seen: Range<usize>) {
        match &self.bias {
            Some(bias) => combine(scores, &bias.row(place)[run.columns()], |score, bias| score * self.scale + bias),
            None => combine(scores, &[self.scale], |score, scale| score * scale),
        }
        if let Some(mask) = &self.mask {
            let hide = |score: f32, hidden: f32| if hidden == 0.0 { score } else { f32::NEG_INFINITY };
            combine(scores, &mask.row(place)[run.columns()], hide);
        }
        scores[..seen.start].fill(f32::NEG_INFINITY);
        scores[seen.end..].fill(f32::NEG_INFINITY);
    }
}

/// Raises `top` to the largest score and replaces each by `exp(score - top)`. Returns the factor for earlier weights.
pub fn exponentiate(scores: &mut [f32], top: &mut f32) -> f32 {
    let (earlier, larger) = (*top, |a: f32, b: f32| if b > a { b } else { a });
    let ((chunks, rest), mut tops) = (scores.as_chunks::<8>(), [earlier; 8]);
    chunks.iter().for_each(|chunk| zip(&mut tops, chunk).for_each(|(top, &score)| *top = larger(*top, score)));
    *top = tops.iter().chain(rest).copied().fold(earlier, larger);
    let shift = if *top == f32::NEG_INFINITY { 0.0 } else { *top };
    scores.iter_mut().for_each(|score| *score = weight(*score - shift));
    weight(earlier - shift)
}

/// `exp(score)`, or 0 where that is tiny: subnormal weights are slow and change no result.
#[inline]
pub fn weight(score: f32) -> f32 {
    let is_tiny = score < -70.0;
    exp(if is_tiny { 0.0 } else { score }) * if is_tiny { 0.0 } else { 1.0 }
}
