//! The checks of the keys and values: one tensor, a list or a paged cache, perhaps after a shared prefix.

use super::super::order::Order;
use super::shape::Shape;
use crate::ops::prelude::*;
use crate::validate::require;

pub struct Arguments {
    pub lists: [Vec<In>; 2],
    pub lengths: Option<Ints>,
    pub block_table: Option<In>,
    pub block_size: i64,
    pub padding: Option<In>,
    pub prefixes: [Option<In>; 2],
    pub prefix_length: Option<Ints>,
}

pub struct Caches {
    /// The keys and the values, each as `[item, head, token, channel]`. A prefix comes last.
    pub sources: [Vec<In>; 2],
    pub is_list: bool,
    /// For each member of the batch, without the prefix.
    pub lengths: Vec<usize>,
    pub block_table: Option<In>,
    pub padding: Option<In>,
    pub prefix_length: Option<usize>,
    /// How many columns of a mask or a bias can be read, and how many the card wants them to have.
    pub columns_read: usize,
    pub columns_wanted: usize,
}

impl Caches {
    pub fn new(shape: &Shape, arguments: Arguments) -> Result<Caches> {
        let Arguments { lists: [keys, values], lengths, block_table, block_size, padding, .. } = arguments;
        let (count, batch, is_list) = (keys.len(), shape.batch, keys.len() > 1);
        require(values.len() == count, || format!("value has {} tensors; key has {count}", values.len()))?;
        require(!is_list || count == batch && count <= 256 && block_table.is_none(), || {
            format!(
                "key has {count} tensors; it must have 1, or without a block table one for each of {batch}, up to 256"
            )
        })?;
        let order = if block_table.is_some() { paged_order(shape, &keys[0])? } else { shape.order };
        let mut sources = [Vec::new(), Vec::new()];
        for (key, value) in zip(&keys, &values) {
            let items = if block_table.is_some() { key.dims()[0] } else { batch / count };
            add_source(&mut sources, shape, order, items, [key, value])?;
        }

        let (blocks, stored) = (sources[0][0].dims()[0], sources[0][0].dims()[2]);
        let padding = match padding {
            Some(padding) if lengths.is_none() || is_list || block_table.is_some() => {
                require(shape.is_decoding(), || {
                    format!(
                        "{} is given; it needs actualSeqLengthsKvOptional, and no list or block table",
                        padding.name
                    )
                })?;
                None
            }
            padding => padding,
        };
        let (lengths, room) = match &block_table {
            Some(table) => {
                require(lengths.is_some(), || "actualSeqLengthsKvOptional is null; a block table needs it".into())?;
                if !shape.is_decoding() {
                    lengths.iter().try_for_each(|array| validate::count_in(array, &[batch]))?;
                }
                let room = check_paging(shape, table, block_size, &sources[0][0], order)?;
                let lengths = shape.lengths(lengths.as_ref(), |_| room)?;
                let needed = lengths.iter().fold(0, |all: usize, length| all.saturating_add(length.div_ceil(stored)));
                require(shape.is_decoding() || needed <= blocks, || {
                    format!("key has {blocks} blocks; actualSeqLengthsKvOptional needs {needed}")
                })?;
                (lengths, room)
            }
            None => {
                let room = |member: usize| sources[0][member.min(count - 1)].dims()[2];
                (shape.lengths(lengths.as_ref(), room)?, (0..count).map(room).max().unwrap_or(0))
            }
        };

        let prefix_length = match &arguments.prefixes {
            [None, None] => None,
            [Some(key), Some(value)] => {
                require(!is_list && block_table.is_none() && padding.is_none(), || {
                    format!("{} is given; it rules out a list, a block table and left padding", key.name)
                })?;
                let stored = add_source(&mut sources, shape, order, 1, [key, value])?;
                arguments.prefix_length.iter().try_for_each(|array| validate::count_in(array, &[1]))?;
                Some(shape.lengths(arguments.prefix_length.as_ref(), |_| stored)?[0])
            }
            _ => return Err(Error::invalid("only one shared prefix is given; key and value need one each")),
        };
        let (prefix, longest) = (prefix_length.unwrap_or(0), lengths.iter().copied().max().unwrap_or(0));
        let columns_read = prefix + if padding.is_some() { room } else { longest };
        let is_enough = shape.is_decoding() && block_table.is_none();
        let columns_wanted = if is_enough { columns_read } else { prefix + room };
        Ok(Caches { sources, is_list, lengths, block_table, padding, prefix_length, columns_read, columns_wanted })
    }

    pub fn dtype(&self) -> DataType {
        self.sources[0][0].dtype()
    }
}

/// Returns its number of tokens.
fn add_source(sources: &mut [Vec<In>; 2], shape: &Shape, order: Order, items: usize, pair: [&In; 2]) -> Result<usize> {
    validate::rank_within(pair[0], order.rank()..=order.rank())?;
    let tokens = pair[0].dims()[order.token_axis()];
    validate::within("the number of keys", tokens, 0..=u32::MAX as usize)?;
    for (sources, tensor) in zip(sources, pair) {
        sources.push(order.arrange(tensor, [items, shape.key_heads, tokens, shape.depth])?);
    }
    Ok(tokens)
}

fn paged_order(shape: &Shape, key: &In) -> Result<Order> {
    validate::rank_within(key, 3..=if shape.order == Order::Bnsd { 4 } else { 3 })?;
    Ok(if key.rank() == 3 { Order::Bsh } else { Order::Bnsd })
}

/// Returns how many keys a row of the table can name.
fn check_paging(shape: &Shape, table: &In, block_size: i64, key: &In, order: Order) -> Result<usize> {
    validate::within("blockSize", block_size, 1..=512)?;
    let (size, stored) = (block_size as usize, key.dims()[2]);
    let step = if shape.is_decoding() { 32 / if key.dtype() == ACL_INT8 { 1 } else { 2 } } else { 128 };
    validate::multiple_of("blockSize", size, step)?;
    require(stored == size, || format!("the blocks of key have {stored} tokens; blockSize is {size}"))?;
    if order == Order::Bsh {
        validate::within("the last axis of a paged key", shape.key_heads * shape.depth, 1..=65535)?;
    }
    validate::rank_within(table, 2..=2)?;
    validate::shape_is(table, &[shape.batch, table.dims()[1]])?;
    Ok(table.dims()[1].saturating_mul(size).min(u32::MAX as usize))
}
