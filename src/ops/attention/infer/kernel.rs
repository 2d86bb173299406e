//! Finds each sequence's keys once the block table and the paddings can be read, and runs the attention.

use std::ops::Range;

use super::super::flash::{Attention, Sequence, grouped};
use super::super::sources::{Cache, Piece, Scaling, Table, combine};
use super::super::triangle::{CORNER, NOT_CAUSAL, is_causal};
use super::masks::Band;
use super::quant::Factors;
use super::shape::Shape;
use crate::base::{Footprint, InSlot, Kernel, OutSlot, View};
use crate::kernels::copy::{self, dense, view_of};
use crate::kernels::gather::BadIndex;
use crate::kernels::saturation::saturate_all;
use crate::ops::bad_index::{OnBadIndex, out_of_bounds};
use crate::ops::prelude::*;

pub struct Fused {
    pub shape: Shape,
    pub query: InSlot,
    pub sources: [Vec<InSlot>; 2],
    pub is_list: bool,
    /// These two are for the queries and for the keys.
    pub lengths: [Vec<usize>; 2],
    pub paddings: [Option<InSlot>; 2],
    pub starts: [Option<Vec<usize>>; 2],
    pub rope: Option<[InSlot; 2]>,
    pub sink: Option<InSlot>,
    pub prefix_length: Option<usize>,
    pub block_table: Option<InSlot>,
    pub scale: f32,
    pub band: Band,
    pub bias: Option<InSlot>,
    pub mask: Option<InSlot>,
    pub corner: Option<InSlot>,
    /// For the keys, the values and the output.
    pub factors: [Option<Factors<InSlot>>; 3],
    pub out: OutSlot,
    pub log_sums: Option<OutSlot>,
}

impl Fused {
    fn sequences(&self, launch: &Launch) -> Result<Vec<Sequence>> {
        let integers = |slot: Option<InSlot>| slot.map(|slot| dense::<i64>(&launch[slot], launch.tuning)).transpose();
        let (table, paddings) =
            (integers(self.block_table)?, [integers(self.paddings[0])?, integers(self.paddings[1])?]);
        let (cache, prefix) = (launch[self.sources[0][0]].dims(), self.prefix_length.unwrap_or(0));
        let tokens = |side: usize, member: usize| -> Result<Range<usize>> {
            let (length, room) = (self.lengths[side][member], [self.shape.queries, cache[2]][side]);
            let Some(padding) = paddings[side].as_ref().map(|padding| padding[0].max(0) as usize) else {
                let start = self.starts[side].as_ref().map_or(0, |starts| starts[member]);
                return Ok(start..start + length);
            };
            match (room - length).checked_sub(padding) {
                Some(start) => Ok(start..start + length),
                None if self.shape.is_decoding() => Ok(0..0),
                None => {
                    let (name, most) = (["queryPaddingSizeOptional", "kvPaddingSizeOptional"][side], room - length);
                    let message =
                        format!("{name} holds {padding}; a length of {length} in {room} leaves at most {most}");
                    Err(out_of_bounds(message))
                }
            }
        };
        let sequence = |member: usize| -> Result<Sequence> {
            let (queries, keys) = (tokens(0, member)?, tokens(1, member)?);
            let (band, mut pieces) = (self.band.of(queries.len(), prefix + keys.len()), Vec::new());
            if self.prefix_length.is_some() {
                pieces.push(Piece { source: 1, item: 0, tokens: 0..prefix, column: 0 });
            }
            if let Some(table) = &table {
                let row = member * (table.len() / self.shape.batch);
                for (position, column) in zip(row.., keys.clone().step_by(cache[2])) {
                    let (value, bound) = (table[position], cache[0]);
                    let bad = (!(0..bound as i64).contains(&value)).then_some(BadIndex { value, position, bound });
                    OnBadIndex::Fault.outcome(bad, "blockTableOptional", false)?;
                    pieces.push(Piece {
                        source: 0,
                        item: value as usize,
                        tokens: 0..cache[2].min(keys.end - column),
                        column,
                    });
                }
            } else {
                let (source, item) = if self.is_list { (member, 0) } else { (0, self.item(member)) };
                pieces.push(Piece { source, item, column: prefix + keys.start, tokens: keys });
            }
            Ok(Sequence { queries, pieces, band })
        };
        (0..self.shape.batch).map(sequence).collect()
    }

    fn item(&self, member: usize) -> usize {
        if self.starts[0].is_some() { 0 } else { member }
    }

    /// The head of a row of the grouped query.
    fn head_of(&self, row: usize) -> usize {
        let (Shape { key_heads, queries, .. }, group) = (self.shape, self.shape.heads / self.shape.key_heads);
        row / (queries * group) % key_heads * group + row % group
    }

    /// Gives each head's sink its share of the weights.
    fn drain(&self, values: &mut [f32], log_sums: &mut [f32], sinks: &[f32]) {
        let rows = zip(values.chunks_mut(values.len() / log_sums.len()), log_sums).enumerate();
        for (number, (row, log_sum)) in rows.filter(|(_, (_, log_sum))| log_sum.is_finite()) {
            let sink = sinks[self.head_of(number)];
            let total = sink.max(*log_sum) + libm::log1pf(libm::expf(-(sink - *log_sum).abs()));
            combine(row, &[libm::expf(*log_sum - total)], |value, share| value * share);
            *log_sum = total;
        }
    }

    fn scaling(&self, launch: &Launch, which: usize) -> Result<Option<Scaling>> {
        let Some(Factors { scale, offset, dims, is_paged }) = &self.factors[which] else {
            return Ok(None);
        };
        let table =
            |slot: InSlot| dense::<f32>(&launch[slot], launch.tuning).map(|all| Table::new(all.into_owned(), dims));
        Ok(Some(Scaling { scale: table(*scale)?, offset: offset.map(table).transpose()?, is_paged: *is_paged }))
    }

    /// `values` are in the order of the grouped query.
    fn quantise(&self, values: &mut [f32], Scaling { scale, offset, .. }: &Scaling) {
        for (number, row) in values.chunks_mut(self.shape.depth).enumerate() {
            let place = [0, self.head_of(number), 0];
            combine(row, scale.row(place), |value, scale| value * scale);
            let offset = offset.as_ref().map_or(&[0.0][..], |offset| offset.row(place));
            combine(row, offset, |value, offset| (value + offset).round_ties_even().clamp(-128.0, 127.0));
        }
    }
}

impl Kernel for Fused {
    fn run(&self, launch: &Launch) -> Result<Done> {
        let (tuning, key_heads) = (launch.tuning, self.shape.key_heads);
        let table = |slot: Option<InSlot>| slot.map(|slot| Table::of(&launch[slot], tuning)).transpose();
        let views = |side: usize| self.sources[side].iter().map(|&slot| launch[slot].clone()).collect();
        let attention = Attention {
            query: grouped(&launch[self.query], key_heads),
            keys: Cache { sources: views(0), scaling: self.scaling(launch, 0)? },
            values: Cache { sources: views(1), scaling: self.scaling(launch, 1)? },
            rope: self.rope.map(|[query, keys]| {
                (grouped(&launch[query], key_heads), Cache { sources: vec![launch[keys].clone()], scaling: None })
            }),
            sequences: self.sequences(launch)?,
            scale: self.scale,
            bias: table(self.bias)?,
            mask: table(self.mask)?,
        };
        let (mut values, mut log_sums) = attention.run(tuning)?;
        if let Some(sink) = self.sink {
            self.drain(&mut values, &mut log_sums, &dense(&launch[sink], tuning)?);
        }
        if let Some(scaling) = self.scaling(launch, 2)? {
            self.quantise(&mut values, &scaling);
        }
        for (slot, values) in [(Some(self.out), &mut values), (self.log_sums, &mut log_sums)] {
            if let Some(out) = slot.map(|slot| grouped(&launch[slot], key_heads)) {
                copy::copy(&view_of(&mut values[..], out.dims()), &out, tuning)?;
            }
        }
        saturate_all(launch)?;
        let corner = self.corner.map(|slot| dense::<f32>(&launch[slot], tuning)).transpose()?;
        Ok(corner.filter(|corner| !is_causal(corner, CORNER)).map(|_| validate::unlisted(NOT_CAUSAL)).into())
    }

    fn visit_touched(&self, launch: &Launch, position: usize, visit: &mut dyn FnMut(Footprint)) {
        let view = launch.operands[position].view();
        for (member, sequence) in self.sequences(launch).unwrap_or_default().into_iter().enumerate() {
            let Some(source) = position.checked_sub(1).map(|number| number % self.sources[0].len()) else {
                visit_tokens(view, self.item(member), sequence.queries, visit);
                continue;
            };
            for piece in sequence.pieces.into_iter().filter(|piece| piece.source == source) {
                visit_tokens(view, piece.item, piece.tokens, visit);
            }
        }
    }
}

fn visit_tokens(view: &View, item: usize, tokens: Range<usize>, visit: &mut dyn FnMut(Footprint)) {
    if tokens.is_empty() {
        return;
    }
    let (dims, strides) = (view.dims(), view.strides());
    // Two INT4 elements share a byte.
    let (size, shared) = if view.dtype() == ACL_INT4 { (1, 2) } else { (view.dtype().size(), 1) };
    let axes =
        [(dims[1], strides[1]), (tokens.len(), strides[2]), (dims[3] / shared, strides[3].saturating_mul(shared))];
    let axes = axes.into_iter().filter(|&(count, _)| count > 1).map(|(count, stride)| (count, stride * size / shared));
    visit(Footprint::strided((item * strides[0] + tokens.start * strides[2]) * size / shared, size, axes));
}
