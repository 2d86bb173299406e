//! The lengths that the query, the keys and the values decide.

use aclsim_protocol::text::excerpt;

use super::super::order::Order;
use crate::ops::prelude::*;
use crate::validate::require;

/// The maximum and the sum of a row are each stored this many times.
pub const COPIES: usize = 8;
pub const MOST_DEPTH: usize = 768;

#[derive(Clone, Copy)]
pub struct Shape {
    pub order: Order,
    pub batch: usize,
    pub heads: usize,
    pub key_heads: usize,
    pub queries: usize,
    pub keys: usize,
    pub depth: usize,
    pub value_depth: usize,
}

impl Shape {
    /// With the checks that the card makes before it plans.
    pub fn new(layout: &str, [query, key, value]: [&In; 3], heads: i64) -> Result<Shape> {
        validate::at_least("headNum", heads, 1)?;
        let order = match layout {
            "BSH" => Order::Bsh,
            "SBH" => Order::Sbh,
            "BSND" => Order::Bsnd,
            "BNSD" => Order::Bnsd,
            _ => {
                let message = format!("inputLayout is {}; it must be BSH, SBH, BSND or BNSD", excerpt(layout));
                // TND passes the first checks, but this entry point has no lengths of sequences to go with it.
                let is_late = layout == "TND" && query.rank() == 3;
                return Err(if is_late { Error::unplannable(message) } else { Error::invalid(message) });
            }
        };
        let (heads, rank) = (heads as usize, order.rank());
        [query, key, value].into_iter().try_for_each(|tensor| validate::rank_within(tensor, rank..=rank))?;
        let widths = [query, key, value].map(|tensor| tensor.dims()[rank - 1]);
        let (key_heads, [depth, key_depth, value_depth]) = match order {
            Order::Bsnd => (key.dims()[2], widths),
            Order::Bnsd => (key.dims()[1], widths),
            Order::Bsh | Order::Sbh => {
                let depth = widths[0] / heads;
                validate::at_least("the last axis of query", widths[0], heads)?;
                let key_heads = (widths[1] / depth).max(1);
                (key_heads, [depth, widths[1] / key_heads, widths[2] / key_heads])
            }
        };
        require(key_depth == depth, || {
            format!("{} has a head size of {key_depth}; it must be {depth}, like query", key.name)
        })?;
        validate::within("the head size of value", value_depth, 0..=depth)?;
        let (batch, tokens) = (query.dims()[usize::from(order == Order::Sbh)], order.token_axis());
        let (queries, keys) = (query.dims()[tokens], key.dims()[tokens]);
        Ok(Shape { order, batch, heads, key_heads, queries, keys, depth, value_depth })
    }

    /// The three as `[batch, head, token, channel]`, with the checks of the card's tiling.
    pub fn arrange(&self, card: &Card, [query, key, value]: [&In; 3]) -> Result<[In; 3]> {
        validate::dtype_in(query, Dtypes::core_floats(card))?;
        let arranged = [
            self.order.arrange(query, self.of_query())?,
            self.order.arrange(key, self.of_key())?,
            self.order.arrange(value, self.of_value())?,
        ];
        if !self.is_empty() {
            validate::multiple_of("headNum", self.heads, self.key_heads)?;
        }
        let limits = [
            ("the batch", self.batch, 2 << 20),
            ("headNum", self.heads, 256),
            ("the length of a sequence", self.queries.max(self.keys), 1 << 20),
            ("the head size", self.depth, MOST_DEPTH),
        ];
        for (what, length, most) in limits {
            validate::undocumented(card, length > most, || format!("{what} is {length}, above {most}"));
        }
        Ok(arranged)
    }

    /// Then there is no score, and the card fills every output with zeros.
    pub fn is_empty(&self) -> bool {
        self.of_query().contains(&0) || self.of_key().contains(&0)
    }

    pub fn of_query(&self) -> [usize; 4] {
        [self.batch, self.heads, self.queries, self.depth]
    }

    pub fn of_key(&self) -> [usize; 4] {
        [self.batch, self.key_heads, self.keys, self.depth]
    }

    pub fn of_value(&self) -> [usize; 4] {
        [self.batch, self.key_heads, self.keys, self.value_depth]
    }

    pub fn of_result(&self) -> [usize; 4] {
        [self.batch, self.heads, self.queries, self.value_depth]
    }

    pub fn of_statistics(&self) -> [usize; 4] {
        [self.batch, self.heads, self.queries, COPIES]
    }

    pub fn drop_mask_bytes(&self) -> usize {
        [self.heads, self.queries, self.keys].into_iter().fold(self.batch, usize::saturating_mul).div_ceil(8)
    }

    pub fn group(&self) -> usize {
        self.heads / self.key_heads
    }

    /// How many queries to take at once: blocks of even size, whose scores stay within some megabytes.
    pub fn block_rows(&self) -> usize {
        self.queries.div_ceil(self.queries.div_ceil(((1 << 22) / self.keys).clamp(1, 96)))
    }

    /// Of one query, as the bytes that could be moved meanwhile.
    pub fn row_cost(&self) -> usize {
        self.keys.saturating_mul(16 + self.depth / 2)
    }
}
