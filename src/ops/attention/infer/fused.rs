//! What the entry points share: their types, and the order of their checks.

use super::super::order::Order;
use super::caches::{self, Caches};
use super::call::{Call, Extras};
use super::quant::Pair;
use super::shape::{Branch, Shape};
use super::{masks, quant};
use crate::ops::prelude::*;
use crate::validate::require;

/// The arguments that an entry point may have, other than the query and the output.
#[derive(Default)]
pub struct Arguments {
    pub branch: Branch,
    pub lists: [Vec<In>; 2],
    pub bias: Option<In>,
    pub mask: Option<In>,
    /// These two are for the queries and for the keys.
    pub lengths: [Option<Ints>; 2],
    pub paddings: [Option<In>; 2],
    pub for_integer_query: [Option<In>; 3],
    pub out_factors: Pair,
    pub joint_factors: Pair,
    pub joint_mode: i64,
    /// These three are for the keys and for the values.
    pub cache_factors: [Pair; 2],
    pub cache_modes: [i64; 2],
    pub prefixes: [Option<In>; 2],
    pub prefix_length: Option<Ints>,
    pub block_table: Option<In>,
    pub block_size: i64,
    /// Those of the query and of the keys.
    pub heads: [i64; 2],
    pub scale: f64,
    /// `preTokens` and `nextTokens`.
    pub tokens: [i64; 2],
    pub layout: String,
    pub sparse_mode: i64,
    pub precision: i64,
    pub log_sums: Option<Out>,
}

/// The card takes an empty optional argument for none.
pub fn filled(tensor: Option<In>) -> Option<In> {
    tensor.filter(|tensor| !tensor.is_empty())
}

pub fn listed(array: Option<Ints>) -> Option<Ints> {
    array.filter(|array| !array.is_empty())
}

/// Plans attention with a batch axis, and with one head size for all.
pub fn plan(card: &Card, query: In, arguments: Arguments, out: Out) -> Result<Plan> {
    let Arguments { branch, lists: [key, value], heads, tokens, sparse_mode, precision, log_sums, .. } = arguments;
    validate::listed_for(card, if branch == Branch::ByQueries { A2 } else { A2 | P310P });
    let ([query_lengths, key_lengths], [query_padding, key_padding]) =
        (arguments.lengths.map(listed), arguments.paddings.map(filled));
    let (bias, mask, [key_prefix, value_prefix]) = (filled(arguments.bias), filled(arguments.mask), arguments.prefixes);
    require(!key.is_empty() && !value.is_empty(), || "key or value has no tensor; each needs at least one".into())?;
    let unpack_all = |list: Vec<In>| list.into_iter().map(unpack).collect::<Result<Vec<In>>>();
    let unpack_any = |tensor: Option<In>| filled(tensor).map(unpack).transpose();
    let stored = caches::Arguments {
        lists: [unpack_all(key)?, unpack_all(value)?],
        lengths: key_lengths,
        block_table: arguments.block_table,
        block_size: arguments.block_size,
        padding: key_padding,
        prefixes: [unpack_any(key_prefix)?, unpack_any(value_prefix)?],
        prefix_length: listed(arguments.prefix_length),
    };
    check_types(card, &query, &stored, [&bias, &mask, &query_padding], &out, log_sums.as_ref())?;
    if out.is_empty() && query.is_empty() {
        return Ok(Plan::empty());
    }
    let [order, out_order] = Order::of(&arguments.layout)?;
    if stored.block_table.is_some() && stored.lists[0][0].rank() == 5 {
        return Err(validate::left_out("a paged key of 5 dimensions"));
    }
    let unused = arguments.for_integer_query.into_iter().find_map(filled);
    validate::undocumented(card, unused.is_some(), || "a scale for an INT8 query is given with another type".into());
    validate::taken_for_contiguous(card, &out);
    log_sums.iter().for_each(|log_sums| validate::taken_for_contiguous(card, log_sums));

    let tile = || -> Result<Call> {
        let shape = Shape::new(order, &query, heads[0], heads[1], branch)?;
        let is_decoding = shape.is_decoding();
        require(!is_decoding || order == out_order, || "inputLayout is BNSD_BSND; it needs several queries".into())?;
        let (query, out) = (order.arrange(&query, shape.of_query())?, out_order.arrange(&out, shape.of_query())?);
        log_sums.iter().try_for_each(|sums| validate::shape_is(sums, &[shape.batch, shape.heads, shape.queries, 1]))?;
        if is_decoding || precision == 4 {
            validate::within("innerPrecise", precision, 0..=if is_decoding { 1 } else { 3 })?;
        }
        validate::undocumented(card, !(0..=3).contains(&precision), || format!("innerPrecise is {precision}"));
        let caches = Caches::new(&shape, stored)?;

        let lengths = query_lengths.filter(|_| !is_decoding);
        let query_lengths = shape.lengths(lengths.as_ref(), |_| shape.queries)?;
        let query_padding = query_padding.filter(|_| !is_decoding);
        let is_simple = !caches.is_list && caches.block_table.is_none() && caches.prefix_length.is_none();
        require(query_padding.is_none() || lengths.is_some() && is_simple, || {
            "queryPaddingSizeOptional is given; it needs actualSeqLengthsOptional, and no list, table or prefix".into()
        })?;
        let is_padded = query_padding.is_some() || caches.padding.is_some();
        let bias = bias.map(|bias| masks::bias(&shape, &caches, &bias)).transpose()?;
        let masking = if is_decoding {
            masks::for_decoding(card, &shape, &caches, mask, sparse_mode)?
        } else {
            let is_precise = precision % 2 == 0 || bias.is_some();
            check_prompt_depth(card, &shape, [query.dtype(), caches.dtype(), out.dtype()], is_precise)?;
            masks::for_prompt(card, &shape, &caches, mask, sparse_mode, tokens, &query_lengths, is_padded)?
        };

        let joint = (arguments.joint_factors.map(filled), arguments.joint_mode);
        let separate = (arguments.cache_factors.map(|pair| pair.map(filled)), arguments.cache_modes);
        let cache_factors = quant::of_caches(&shape, &caches, &query, joint, separate)?;
        let of_out = arguments.out_factors.map(filled);
        let out_factors = quant::of_output(&shape, &query, &out, of_out, !is_padded && log_sums.is_none())?;
        let scale = arguments.scale as f32;
        let call = Call {
            shape,
            query,
            query_lengths,
            query_padding,
            caches,
            scale,
            bias,
            masking,
            cache_factors,
            out_factors,
            out,
            log_sums,
            extras: Extras::default(),
        };
        if !is_decoding {
            check_integer_prompt(&call, sparse_mode, precision, tokens)?;
        }
        Ok(call)
    };
    Ok(tile().map_err(validate::in_tiling)?.plan(card)?.with_reuse(Reuse::Generated))
}

/// An INT32 holds eight INT4.
fn unpack(tensor: In) -> Result<In> {
    if tensor.dtype() != ACL_INT32 || tensor.rank() == 0 {
        return Ok(tensor);
    }
    if !tensor.is_contiguous() {
        return Err(Error::invalid(format!(
            "{} has strides {:?}; as INT32 it must be contiguous",
            tensor.name,
            tensor.strides()
        )));
    }
    let (mut dims, last) = (Dims::from_slice(tensor.dims()), tensor.rank() - 1);
    dims[last] = dims[last].saturating_mul(8);
    tensor.recast(ACL_INT4, &dims)
}

fn check_types(
    card: &Card,
    query: &In,
    stored: &caches::Arguments,
    [bias, mask, query_padding]: [&Option<In>; 3],
    out: &Out,
    log_sums: Option<&Out>,
) -> Result<()> {
    let key = &stored.lists[0][0];
    if query.dtype() == ACL_INT8 && key.dtype() == ACL_INT8 {
        return Err(validate::left_out("attention with an INT8 query"));
    }
    validate::dtype_in(query, Dtypes::of(&[ACL_FLOAT16]).and_bfloat16(card))?;
    validate::dtype_in(key, Dtypes::of(&[query.dtype(), ACL_INT8, ACL_INT4]))?;
    for tensor in stored.lists.iter().flatten().chain(stored.prefixes.iter().flatten()) {
        validate::same_dtype(tensor, key)?;
    }
    for (tensor, allowed) in [
        (bias, Dtypes::of(&[query.dtype()])),
        (mask, Dtypes::of(&[ACL_BOOL, ACL_INT8, ACL_UINT8])),
        (&stored.block_table, Dtypes::of(&[ACL_INT32])),
        (query_padding, Dtypes::of(&[ACL_INT64])),
        (&stored.padding, Dtypes::of(&[ACL_INT64])),
    ] {
        tensor.iter().try_for_each(|tensor| validate::dtype_in(tensor, allowed))?;
    }
    validate::dtype_in(out, Dtypes::of(&[query.dtype()]).and_if(key.dtype() != ACL_INT4, &[ACL_INT8]))?;
    log_sums.map_or(Ok(()), |log_sums| validate::dtype_in(log_sums, Dtypes::of(&[ACL_FLOAT])))
}

/// `dtypes` are those of the query, the keys and the output.
fn check_prompt_depth(card: &Card, shape: &Shape, dtypes: [DataType; 3], is_precise: bool) -> Result<()> {
    if dtypes[0] == ACL_FLOAT16 && is_precise {
        validate::multiple_of("the head size of a FLOAT16 prompt in high precision", shape.depth, 16)?;
    }
    let step = if dtypes.contains(&ACL_INT8) { 32 } else { 16 };
    validate::undocumented(card, !shape.depth.is_multiple_of(step), || {
        format!("the head size of a prompt is {}, not a multiple of {step}", shape.depth)
    });
    Ok(())
}

/// What a prompt cannot combine with an INT8 output, or with a paged cache of INT8.
fn check_integer_prompt(call: &Call, mode: i64, precision: i64, tokens: [i64; 2]) -> Result<()> {
    let Call { shape, caches, .. } = call;
    if let Some(factors) = &call.out_factors {
        require(mode != 4 || tokens.iter().all(|&count| count >= 0), || {
            format!("preTokens and nextTokens are {tokens:?}; with an INT8 attentionOut a band has no negative side")
        })?;
        let prefix = caches.prefix_length.unwrap_or(0);
        let mut lengths = zip(&call.query_lengths, &caches.lengths);
        let has_idle_query =
            lengths.any(|(&queries, &keys)| call.masking.band.leaves_a_query_out(queries, prefix + keys));
        require(factors.offset.is_none() || !has_idle_query, || {
            "quantOffset2Optional is given; it needs every query to have a key in its band".into()
        })?;
    }
    if let (Some(factors), Some(_)) = (&call.cache_factors[0], &caches.block_table) {
        let is_taken = call.query.dtype() == ACL_FLOAT16 && shape.order != Order::Bnsd && factors.scale.rank() > 1;
        require(is_taken && precision == 1 && mode == 3 && call.bias.is_none(), || {
            "key is a paged cache of INT8; a prompt then needs a FLOAT16 query in BSH or BSND, scales per channel, \
             innerPrecise 1, sparseMode 3 and no pseShiftOptional"
                .into()
        })?;
    }
    Ok(())
}
