//! A checked call, and the operands that its plan declares.

use super::caches::Caches;
use super::kernel::Fused;
use super::masks::Masking;
use super::quant::Factors;
use super::shape::Shape;
use crate::ops::prelude::*;

/// A call that has passed its checks. The query and the outputs are `[batch, head, token, channel]`.
pub struct Call {
    pub shape: Shape,
    pub query: In,
    pub query_lengths: Vec<usize>,
    pub query_padding: Option<In>,
    pub caches: Caches,
    pub scale: f32,
    pub bias: Option<In>,
    pub masking: Masking,
    pub cache_factors: [Option<Factors>; 2],
    pub out_factors: Option<Factors>,
    pub out: Out,
    pub log_sums: Option<Out>,
    pub extras: Extras,
}

/// What only the later entry points have.
#[derive(Default)]
pub struct Extras {
    /// For the queries and for the keys: where each sequence starts, if all lie in one item.
    pub starts: [Option<Vec<usize>>; 2],
    /// Further channels of the query and of the keys.
    pub rope: Option<[In; 2]>,
    /// For each head, a score without a key.
    pub sink: Option<In>,
}

impl Call {
    pub fn plan(self, card: &Card) -> Result<Plan> {
        let Call { shape, caches, masking, cache_factors: [key_factors, value_factors], extras, .. } = self;
        let mut operands = Operands::default();
        // `visit_touched` relies on this order: the query, the keys, the values, further channels of the keys.
        let mut reads = |tensor: In, lengths: &[usize], is_paged: bool| {
            let is_whole = !is_paged && lengths.iter().all(|&length| length == tensor.dims()[2]);
            if is_whole { operands.reads(tensor) } else { operands.reads_some(tensor) }
        };
        let query = reads(self.query, &self.query_lengths, false);
        let is_indirect = caches.block_table.is_some() || caches.prefix_length.is_some();
        let sources =
            caches.sources.map(|all| all.into_iter().map(|one| reads(one, &caches.lengths, is_indirect)).collect());
        let rope = extras.rope.map(|[query, keys]| (query, reads(keys, &caches.lengths, is_indirect)));
        let (rope, sink) =
            (rope.map(|(query, keys)| [operands.reads(query), keys]), extras.sink.map(|sink| operands.reads(sink)));
        let [query_padding, key_padding, block_table, bias, mask, corner] =
            [self.query_padding, caches.padding, caches.block_table, self.bias, masking.mask, masking.corner]
                .map(|tensor| tensor.map(|tensor| operands.reads(tensor)));
        let factors = [key_factors, value_factors, self.out_factors].map(|factors| {
            let Factors { scale, offset, dims, is_paged } = factors?;
            let (scale, offset) = (operands.reads(scale), offset.map(|offset| operands.reads(offset)));
            Some(Factors { scale, offset, dims, is_paged })
        });
        let kernel = Fused {
            shape,
            query,
            sources,
            is_list: caches.is_list,
            lengths: [self.query_lengths, caches.lengths],
            paddings: [query_padding, key_padding],
            starts: extras.starts,
            rope,
            sink,
            prefix_length: caches.prefix_length,
            block_table,
            scale: self.scale,
            band: masking.band,
            bias,
            mask,
            corner,
            factors,
            out: operands.writes(self.out),
            log_sums: self.log_sums.map(|log_sums| operands.writes(log_sums)),
        };
        validate::planned(card, operands, kernel)
    }
}
