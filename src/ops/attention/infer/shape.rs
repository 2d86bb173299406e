//! The layouts, and the lengths that the query decides.

use aclsim_protocol::text::excerpt;

use super::super::order::Order;
use crate::ops::prelude::*;
use crate::validate::require;

impl Order {
    /// Those of the inputs and of the output.
    pub fn of(layout: &str) -> Result<[Order; 2]> {
        match layout {
            "BSH" => Ok([Order::Bsh; 2]),
            "BSND" => Ok([Order::Bsnd; 2]),
            "BNSD" => Ok([Order::Bnsd; 2]),
            "BNSD_BSND" => Ok([Order::Bnsd, Order::Bsnd]),
            "NSD" | "TND" | "TND_NTD" | "NTD_TND" | "BSH_NBSD" | "BSND_NBSD" | "BNSD_NBSD" => {
                Err(validate::left_out(&format!("the inputLayout {layout}")))
            }
            _ => {
                let message = format!("inputLayout is {}; it must be BSH, BSND, BNSD or BNSD_BSND", excerpt(layout));
                Err(validate::in_tiling(Error::invalid(message)))
            }
        }
    }
}

/// Which of the card's two branches an entry point uses.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Branch {
    #[default]
    ByQueries,
    Decoding,
    Prompt,
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub order: Order,
    pub batch: usize,
    pub heads: usize,
    pub key_heads: usize,
    pub queries: usize,
    pub depth: usize,
    pub branch: Branch,
}

impl Shape {
    pub fn new(order: Order, query: &In, heads: i64, key_heads: i64, branch: Branch) -> Result<Shape> {
        validate::rank_within(query, order.rank()..=order.rank())?;
        let dims = query.dims();
        let (batch, queries) = (dims[0], dims[order.token_axis()]);
        require(branch != Branch::Decoding || queries == 1, || {
            format!("query has shape {dims:?}; it must have one token")
        })?;
        validate::within("numHeads", heads, 1..=if queries == 1 && branch != Branch::Prompt { 256 * 64 } else { 256 })?;
        validate::within("numKeyValueHeads", key_heads, 0..=256)?;
        let (heads, key_heads) = (heads as usize, if key_heads == 0 { heads } else { key_heads } as usize);
        validate::multiple_of("numHeads", heads, key_heads)?;
        validate::within("numHeads / numKeyValueHeads", heads / key_heads, 1..=64)?;
        validate::within("the number of key heads", key_heads, 1..=256)?;
        if order == Order::Bsh {
            validate::multiple_of("the last axis of query", dims[2], heads)?;
        }
        let depth = if order == Order::Bsh { dims[2] / heads } else { dims[3] };
        validate::within("the head size of query", depth, 1..=512)?;
        validate::within("the batch of query", batch, 1..=65536)?;
        Ok(Shape { order, batch, heads, key_heads, queries, depth, branch })
    }

    pub fn is_decoding(&self) -> bool {
        self.queries == 1 && self.branch != Branch::Prompt
    }

    pub fn of_query(&self) -> [usize; 4] {
        [self.batch, self.heads, self.queries, self.depth]
    }

    /// A length for each member of the batch, which is at most its `limit` and without the array is that limit.
    pub fn lengths(&self, array: Option<&Ints>, limit: impl Fn(usize) -> usize) -> Result<Vec<usize>> {
        let Some(array) = array else {
            return Ok((0..self.batch).map(limit).collect());
        };
        let (name, count, batch) = (array.name, array.len(), self.batch);
        require(count == 1 || count >= batch, || {
            format!("{name} has {count} values; it must have 1 or at least {batch}")
        })?;
        let length = |member: usize| {
            let length = array[member.min(count - 1)];
            validate::within(name, length, 0..=limit(member) as i64).map(|()| length as usize)
        };
        (0..batch).map(length).collect()
    }
}
