//! The checks of the later modes: sequences that follow each other on one axis, further channels, and sinks.

use std::ops::Deref;

use super::super::order::Order;
use super::caches::Caches;
use super::call::{Call, Extras};
use super::fused::{Arguments, filled, listed};
use super::masks;
use super::shape::{Branch, Shape};
use crate::ops::prelude::*;
use crate::validate::{if_given, require};

/// The letters of the inputs' axes, and those of the output's if they differ.
const OWN_LAYOUTS: [&str; 9] =
    ["TND", "NTD", "TND_NTD", "NTD_TND", "BSH_NBSD", "BSND_NBSD", "BNSD_NBSD", "BSH_BNSD", "BSND_BNSD"];
const SHARED_LAYOUTS: [&str; 4] = ["BSH", "BSND", "BNSD", "BNSD_BSND"];
const ROPE_DEPTH: usize = 64;

pub fn has_own_layout(layout: &str) -> bool {
    OWN_LAYOUTS.contains(&layout)
}

/// `additions` are the further channels of the query and of the keys, and the sinks.
pub fn plan(card: &Card, query: In, mut arguments: Arguments, additions: [Option<In>; 3], out: Out) -> Result<Plan> {
    validate::listed_for(card, A2);
    let [keys, values] = std::mem::take(&mut arguments.lists);
    let (Ok([key]), Ok([value])) = (<[In; 1]>::try_from(keys), <[In; 1]>::try_from(values)) else {
        return Err(validate::in_tiling(Error::invalid("key or value has not exactly one tensor, as this mode needs")));
    };
    if [key.dtype(), out.dtype()].contains(&ACL_INT8) || key.rank() == 5 || arguments.sparse_mode == 9 {
        return Err(validate::left_out(
            "INT8, a key of 5 dimensions and sparseMode 9 with this layout, a rope or a sink",
        ));
    }
    validate::dtype_in(&query, Dtypes::of(&[ACL_FLOAT16]).and_bfloat16(card))?;
    validate::typed_like(&query, &[&key, &value, &out])?;
    if_given(&[&additions[0], &additions[1]], |rope| validate::same_dtype(rope, &query))?;
    if_given(&[&additions[2]], |sink| validate::of_type(sink, &[ACL_BF16, query.dtype()]))?;
    arguments.mask = filled(arguments.mask);
    if_given(&[&arguments.mask], |mask| validate::of_type(mask, &[ACL_BOOL, ACL_INT8, ACL_UINT8]))?;
    if_given(&[&arguments.block_table], |table| validate::of_type(table, &[ACL_INT32]))?;
    if_given(&[&arguments.log_sums], |log_sums| validate::of_type(log_sums, &[ACL_FLOAT]))?;
    if query.is_empty() && out.is_empty() {
        return Ok(Plan::empty());
    }
    [&out].into_iter().chain(&arguments.log_sums).for_each(|out| validate::taken_for_contiguous(card, out));
    let call = refuse_others(&arguments).and_then(|()| tile(card, [query, key, value], arguments, additions, out));
    Ok(call.map_err(validate::in_tiling)?.plan(card)?.with_reuse(Reuse::Generated))
}

fn refuse_others(arguments: &Arguments) -> Result<()> {
    let Arguments { bias, paddings, prefixes, out_factors, joint_factors, cache_factors: [of_key, of_value], .. } =
        arguments;
    let pairs = [paddings, prefixes, out_factors, joint_factors, of_key, of_value].into_iter().flatten();
    match pairs.chain(&arguments.for_integer_query).chain([bias]).flatten().find(|given| !given.is_empty()) {
        Some(given) => {
            Err(Error::invalid(format!("{} is given; with this layout, a rope or a sink it must be null", given.name)))
        }
        None => Ok(()),
    }
}

fn tile(
    card: &Card,
    [query, key, value]: [In; 3],
    arguments: Arguments,
    [query_rope, key_rope, sink]: [Option<In>; 3],
    out: Out,
) -> Result<Call> {
    let Arguments { layout, heads: [heads, key_heads], block_table, mask, sparse_mode, .. } = arguments;
    let layout = Text { name: "inputLayout", value: layout };
    validate::word_among(&layout, &[&SHARED_LAYOUTS[..], &OWN_LAYOUTS].concat())?;
    let (letters, out_letters) = layout.split_once('_').unwrap_or((&layout, &layout));
    let is_packed = letters.contains('T');
    validate::within("numHeads", heads, 1..=256)?;
    validate::within("numKeyValueHeads", key_heads, 0..=heads)?;
    let (heads, key_heads) = (heads as usize, if key_heads == 0 { heads } else { key_heads } as usize);
    validate::multiple_of("numHeads", heads, key_heads)?;
    validate::within("innerPrecise", arguments.precision, 0..=3)?;
    let key_letters = match &block_table {
        Some(_) => validate::rank_within(&key, 3..=4).map(|()| if key.rank() == 3 { "BSH" } else { "BNSD" })?,
        None => letters,
    };
    let [items, _, queries, depth] = lengths_in(&query, letters, heads)?;
    let ([key_items, _, stored, _], [.., width]) =
        (lengths_in(&key, key_letters, key_heads)?, lengths_in(&value, key_letters, key_heads)?);
    validate::within("the head size of query", depth, 1..=512)?;
    validate::within("the head size of value", width, 1..=depth)?;
    validate::within("the number of queries", queries, 1..=1 << 20)?;
    validate::within("the number of keys", stored, 0..=u32::MAX as usize)?;
    let key_items = if block_table.is_some() { key_items } else { items };
    let like_query = |tensor: &In, depth: usize| arrange(tensor, letters, [items, heads, queries, depth]);
    let like_key = |tensor: &In, depth: usize| arrange(tensor, key_letters, [key_items, key_heads, stored, depth]);
    let rope = match (query_rope, key_rope) {
        (Some(query), Some(key)) => Some([like_query(&query, ROPE_DEPTH)?, like_key(&key, ROPE_DEPTH)?]),
        (None, None) => None,
        _ => {
            return Err(Error::invalid(
                "only one of queryRopeOptional and keyRopeOptional is given; give both or none",
            ));
        }
    };
    if_given(&[&sink], |sink| validate::shape_is(sink, &[heads]))?;
    let sizes: &[_] = if rope.is_some() { &[[128; 2], [512; 2]] } else { &[[64; 2], [128; 2], [192, 128], [192; 2]] };
    validate::undocumented(card, !sizes.contains(&[depth, width]), || {
        format!("the head sizes of query and value are {depth} and {width}")
    });
    require(depth != 512 || key_heads == 1 || rope.is_none(), || {
        format!("numKeyValueHeads is {key_heads}; a head size of 512 needs 1")
    })?;

    let [query_lengths, key_lengths] = arguments.lengths.map(listed);
    require(key_lengths.is_some() || block_table.is_none() && !is_packed, || {
        "actualSeqLengthsKvOptional is null; a block table needs it, and so does a layout with T".into()
    })?;
    require(query_lengths.is_some() || !is_packed, || format!("actualSeqLengthsOptional is null; {letters} needs it"))?;
    let batch = query_lengths.as_ref().filter(|_| is_packed).map_or(items, |ends| ends.len());
    validate::within("the number of sequences", batch, 1..=if is_packed { 4096 } else { 65536 })?;
    let shape = Shape { order: Order::Bnsd, batch, heads, key_heads, queries, depth, branch: Branch::Prompt };
    let measure = |lengths: &Option<Ints>, are_ends: bool, room: usize| match lengths {
        Some(ends) if are_ends => validate::count_in(ends, &[batch]).and_then(|()| spans(ends, room)),
        _ => Ok((None, shape.lengths(lengths.as_ref(), |_| room)?)),
    };
    let room =
        block_table.as_ref().map_or(Ok(stored), |table| check_paging(table, arguments.block_size, batch, stored))?;
    let (query_starts, query_lengths) = measure(&query_lengths, is_packed, queries)?;
    let (key_starts, lengths) = measure(&key_lengths, is_packed && block_table.is_none(), room)?;
    let (sources, columns_read) =
        ([vec![like_key(&key, depth)?], vec![like_key(&value, width)?]], lengths.iter().copied().max().unwrap_or(0));
    let caches = Caches {
        sources,
        is_list: false,
        lengths,
        block_table,
        padding: None,
        prefix_length: None,
        columns_read,
        columns_wanted: room,
    };
    require(!is_packed || mask.is_none() || sparse_mode >= 2, || {
        format!("attenMaskOptional is given; with {letters} it needs sparseMode 3 or 4")
    })?;
    validate::undocumented(card, sparse_mode == 2, || format!("sparseMode is 2 with {}", layout.value));
    let masking = masks::for_prompt(card, &shape, &caches, mask, sparse_mode, arguments.tokens, &query_lengths, false)?;
    let sums = |sums: Out| arrange(&sums, if is_packed { "TND" } else { "BNSD" }, [items, heads, queries, 1]);
    Ok(Call {
        shape,
        query: like_query(&query, depth)?,
        query_lengths,
        query_padding: None,
        caches,
        scale: arguments.scale as f32,
        bias: None,
        masking,
        cache_factors: [None, None],
        out_factors: None,
        out: arrange(&out, out_letters, [items, heads, queries, width])?,
        log_sums: arguments.log_sums.map(sums).transpose()?,
        extras: Extras { starts: [query_starts, key_starts], rope, sink },
    })
}

/// The items, heads, tokens and channels of a tensor whose axes have these letters.
fn lengths_in(tensor: &In, letters: &str, heads: usize) -> Result<[usize; 4]> {
    validate::rank_within(tensor, letters.len()..=letters.len())?;
    let length = |among: &[char]| letters.find(among).map_or(1, |axis| tensor.dims()[axis]);
    Ok([
        length(&['B']),
        heads,
        length(&['S', 'T']),
        length(&['D', 'H']) / if letters.contains('H') { heads } else { 1 },
    ])
}

/// Checks that the tensor has these lengths, and gives it as `[item, head, token, channel]`.
fn arrange<T: Restride + Deref<Target = Operand>>(tensor: &T, letters: &str, dims: [usize; 4]) -> Result<T> {
    let [items, heads, tokens, depth] = dims;
    let length = |letter: char| match letter {
        'B' => items,
        'N' => heads,
        'S' | 'T' => tokens,
        'D' => depth,
        _ => heads * depth,
    };
    validate::shape_is(tensor, &letters.chars().map(length).collect::<Dims>())?;
    let stride = |among: &[char]| letters.find(among).map_or(0, |axis| tensor.strides()[axis]);
    let head = stride(&['N']).max(stride(&['H']).saturating_mul(depth));
    Ok(tensor.restrided(&dims, &[stride(&['B']), head, stride(&['S', 'T']), stride(&['D', 'H'])], 0))
}

/// The start and the length of each sequence.
fn spans(ends: &Ints, total: usize) -> Result<(Option<Vec<usize>>, Vec<usize>)> {
    require(ends[0] >= 0 && ends.is_sorted() && ends.last() == Some(&(total as i64)), || {
        format!("{} is {:?}; it must say where each sequence ends, the last at {total}", ends.name, ends.value)
    })?;
    let starts: Vec<usize> = [0].iter().chain(&ends[..ends.len() - 1]).map(|&start| start as usize).collect();
    let lengths = zip(&starts, ends.iter()).map(|(start, &end)| end as usize - start).collect();
    Ok((Some(starts), lengths))
}

/// Returns how many keys a row of the table can name.
fn check_paging(table: &In, block_size: i64, batch: usize, stored: usize) -> Result<usize> {
    validate::within("blockSize", block_size, 1..=1024)?;
    validate::multiple_of("blockSize", block_size as usize, 16)?;
    require(stored == block_size as usize, || {
        format!("the blocks of key have {stored} tokens; blockSize is {block_size}")
    })?;
    let [_, blocks] = validate::lengths_of(table)?;
    validate::shape_is(table, &[batch, blocks]).map(|()| blocks.saturating_mul(stored).min(u32::MAX as usize))
}
