//! The checks of integer keys and values, and of an INT8 output.

use super::super::order::Order;
use super::caches::Caches;
use super::shape::Shape;
use crate::ops::prelude::*;
use crate::validate::require;

/// A scale and an offset, as they are passed.
pub type Pair = [Option<In>; 2];

#[derive(Clone)]
pub struct Factors<T = In> {
    pub scale: T,
    pub offset: Option<T>,
    /// How their elements, in row-major order, lie along `[batch, head, token, channel]`.
    pub dims: [usize; 4],
    pub is_paged: bool,
}

/// The factors of the keys and of the values. `separate` outranks `joint`, which has both along its first axis.
pub fn of_caches(
    shape: &Shape,
    caches: &Caches,
    query: &In,
    (joint, joint_mode): (Pair, i64),
    (separate, modes): ([Pair; 2], [i64; 2]),
) -> Result<[Option<Factors>; 2]> {
    let (dtype, is_decoding) = (caches.dtype(), shape.is_decoding());
    if dtype == query.dtype() {
        if let Some(given) = separate.iter().flatten().chain(&joint).flatten().next() {
            return Err(Error::invalid(format!("{} is given; it needs keys of INT8 or INT4, not {dtype}", given.name)));
        }
        return Ok([None, None]);
    }
    if dtype == ACL_INT4 {
        require(is_decoding && caches.block_table.is_none() && caches.padding.is_none(), || {
            "key is INT4; that needs one query, and no block table or left padding".into()
        })?;
        validate::multiple_of("the head size of INT4 keys", shape.depth, 64)?;
    }
    if separate.iter().flatten().any(Option::is_some) {
        let [[Some(key), key_offset], [Some(value), value_offset]] = separate else {
            return Err(Error::invalid("keyAntiquantScaleOptional or valueAntiquantScaleOptional is null; give both"));
        };
        require(key_offset.is_some() == value_offset.is_some(), || {
            "only one of keyAntiquantOffsetOptional and valueAntiquantOffsetOptional is given; give both or none".into()
        })?;
        validate::within("keyAntiquantMode", modes[0], 0..=if is_decoding { 5 } else { 1 })?;
        require(modes[0] == modes[1] || is_decoding && modes == [0, 1], || {
            format!("valueAntiquantMode is {}; it must be keyAntiquantMode, which is {}", modes[1], modes[0])
        })?;
        if modes[0] == modes[1] {
            validate::shape_is(&value, key.dims())?;
        }
        if !is_decoding {
            validate::within("the number of queries with keyAntiquantScaleOptional", shape.queries, 1..=16)?;
            require(!caches.is_list && caches.padding.is_none(), || {
                format!("{} is given; with several queries it rules out a list and left padding", key.name)
            })?;
        }
        let dtype = if is_decoding { query.dtype() } else { ACL_BF16 };
        let key = factors(shape, caches, key, key_offset, modes[0], dtype)?;
        return Ok([Some(key), Some(factors(shape, caches, value, value_offset, modes[1], dtype)?)]);
    }

    let ([Some(scale), offset], ACL_INT8) = (joint, dtype) else {
        return Err(Error::invalid(format!(
            "key is {dtype}; it needs keyAntiquantScaleOptional, or for INT8 antiquantScaleOptional"
        )));
    };
    let mode = if is_decoding { joint_mode } else { 0 };
    validate::within("antiquantMode", mode, 0..=1)?;
    require(scale.dims().first() == Some(&2), || {
        format!("{} has shape {:?}; its first axis must be 2, for key and value", scale.name, scale.dims())
    })?;
    offset.iter().try_for_each(|offset| validate::shape_is(offset, scale.dims()))?;
    if !is_decoding {
        validate::dtype_in(query, Dtypes::of(&[ACL_FLOAT16]))?;
        let (heads, depth) = (shape.key_heads, shape.depth);
        match shape.order {
            _ if scale.rank() == 1 => {}
            Order::Bsh | Order::Sbh => validate::shape_is(&scale, &[2, heads * depth])?,
            Order::Bsnd => validate::shape_is(&scale, &[2, heads, depth])?,
            Order::Bnsd => validate::shape_is(&scale, &[2, heads, 1, depth])?,
        }
    }
    let half = |at: usize| {
        let of = |tensor: &In| tensor.narrowed(0, at..at + 1);
        factors(shape, caches, of(&scale), offset.as_ref().map(of), mode, query.dtype()).map(Some)
    };
    Ok([half(0)?, half(1)?])
}

/// `dtype` is the type of factors that do not depend on the token.
fn factors(
    shape: &Shape,
    caches: &Caches,
    scale: In,
    offset: Option<In>,
    mode: i64,
    dtype: DataType,
) -> Result<Factors> {
    let Shape { batch, key_heads: heads, depth, .. } = *shape;
    let (name, given, is_paged) = (scale.name, scale.dims(), mode >= 4);
    require(!is_paged || caches.block_table.is_some(), || format!("blockTableOptional is null; mode {mode} needs it"))?;
    validate::dtype_in(&scale, Dtypes::of(&[if mode == 0 || mode == 2 { dtype } else { ACL_FLOAT }]))?;
    if let Some(offset) = &offset {
        validate::same_dtype(offset, &scale)?;
        validate::shape_is(offset, given)?;
    }
    let cache = caches.sources[0][0].dims();
    let tokens = caches.columns_wanted.max(given.last().copied().unwrap_or(0));
    let (dims, wanted) = match mode {
        0 if given == [1] => ([1; 4], vec![vec![1]]),
        0 => ([1, heads, 1, depth], vec![vec![heads, depth], vec![heads, 1, depth], vec![heads * depth]]),
        1 => ([batch, 1, tokens, 1], vec![vec![batch, tokens]]),
        2 => ([1, heads, 1, 1], vec![vec![heads]]),
        3 => ([batch, heads, tokens, 1], vec![vec![batch, heads, tokens]]),
        4 => ([cache[0], 1, cache[2], 1], vec![vec![cache[0], cache[2]]]),
        _ => ([cache[0], heads, cache[2], 1], vec![vec![cache[0], heads, cache[2]]]),
    };
    let fits = |wanted: &Vec<usize>| given == &wanted[..] || mode <= 1 && given.strip_prefix(&[1]) == Some(&wanted[..]);
    require(wanted.iter().any(fits), || format!("{name} has shape {given:?}; mode {mode} takes one of {wanted:?}"))?;
    Ok(Factors { scale, offset, dims, is_paged })
}

/// `is_plain` says that there is neither left padding nor a second output.
pub fn of_output(
    shape: &Shape,
    query: &In,
    out: &Out,
    [scale, offset]: Pair,
    is_plain: bool,
) -> Result<Option<Factors>> {
    if out.dtype() != ACL_INT8 {
        let is_given = shape.is_decoding() && (scale.is_some() || offset.is_some());
        require(!is_given, || {
            format!("attentionOut is {}; quantScale2Optional and its offset need INT8", out.dtype())
        })?;
        return Ok(None);
    }
    let scale = scale.ok_or_else(|| Error::invalid("quantScale2Optional is null; an INT8 attentionOut needs it"))?;
    let has_own_type = query.dtype() == ACL_BF16 || !shape.is_decoding();
    validate::dtype_in(&scale, Dtypes::of(&[ACL_FLOAT]).and_if(has_own_type, &[query.dtype()]))?;
    if let Some(offset) = &offset {
        validate::same_dtype(offset, &scale)?;
        validate::count_is(offset, scale.element_count())?;
    }
    if scale.element_count() == 1 {
        return Ok(Some(Factors { scale, offset, dims: [1; 4], is_paged: false }));
    }
    validate::count_is(&scale, shape.heads * shape.depth)?;
    let (heads, depth, all) = (shape.heads, shape.depth, shape.heads * shape.depth);
    let shapes: [&[usize]; 8] = [
        &[all],
        &[1, all],
        &[heads, depth],
        &[1, 1, all],
        &[heads, 1, depth],
        &[1, heads, depth],
        &[1, heads, 1, depth],
        &[1, 1, heads, depth],
    ];
    require(!shape.is_decoding() || shapes.contains(&scale.dims()), || {
        format!("{} has shape {:?}; with one query it must be one of {shapes:?}", scale.name, scale.dims())
    })?;
    require(shape.is_decoding() || is_plain && shape.depth.is_multiple_of(32), || {
        format!(
            "{} is per channel; that needs a head size in steps of 32, and no left padding or softmaxLse",
            scale.name
        )
    })?;
    Ok(Some(Factors { scale, offset, dims: [1, shape.heads, 1, shape.depth], is_paged: false }))
}
