//! The gradients of the rotary position embedding.

use super::rotary::{NEIGHBOURS, check_shapes, effective_mode, follows_one_axis, for_each_pair, refuse_table};
use crate::base::dense_strides;
use crate::ops::prelude::*;
use crate::validate::if_given;

/// Plans the gradient of `aclnnRotaryPositionEmbedding` by `x`, and with `xOptional` also those by `cos` and `sin`.
pub fn aclnnRotaryPositionEmbeddingGrad(
    card: &Card,
    dy: In,
    cos: In,
    sin: In,
    xOptional: Option<In>,
    mode: i64,
    dxOut: Const<Out>,
    dcosOut: Const<Out>,
    dsinOut: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::listed_for(card, A2);
    validate::dtype_in(&dy, Dtypes::core_floats(card))?;
    validate::typed_like(&dy, &[&cos, &sin, &dxOut, &dcosOut, &dsinOut])?;
    if_given(&[&xOptional], |x| validate::same_dtype(x, &dy))?;
    if dy.is_empty() && dxOut.is_empty() {
        return Ok(Plan::empty());
    }
    let by_tables = xOptional.map(|x| (x, [dcosOut, dsinOut]));
    let tile = || {
        check_shapes(card, &dy, [&cos, &sin], mode, &dxOut)?;
        if let Some((x, [dcos, dsin])) = &by_tables {
            validate::shape_is(x, dy.dims())?;
            validate::all_shaped(cos.dims(), &[dcos, dsin])?;
            validate::written_in_place(card, &[dcos, dsin]);
        }
        if card.is(A2) { check_layout(&dy, &cos, mode) } else { Ok(()) }
    };
    tile().map_err(validate::in_tiling)?;
    validate::taken_for_contiguous(card, &dxOut);
    let (mode, dims, table) = (effective_mode(card, mode), Dims::from_slice(dy.dims()), Dims::from_slice(cos.dims()));
    let plan =
        whole(card, ([dy, cos, sin], Overwrites(dxOut), by_tables), move |([dy, cos, sin], mut dx, by_tables)| {
            let (dy, cos, sin, length) = (dy.dense::<f32>()?, cos.dense::<f32>()?, sin.dense::<f32>()?, dims[3]);
            let strides = dense_strides(&table);
            let start_in_table = |row: usize| {
                let place = [row / (dims[1] * dims[2]), row / dims[2] % dims[1], row % dims[2]];
                (0..3).map(|axis| place[axis] % table[axis] * strides[axis]).sum::<usize>()
            };
            if let Some((x, [mut dcos, mut dsin])) = by_tables {
                let (x, mut by_cos, mut by_sin) =
                    (x.dense::<f32>()?, zeroed::<f32>(cos.len())?, zeroed::<f32>(cos.len())?);
                for (row, (dy, x)) in zip(dy.chunks(length), x.chunks(length)).enumerate() {
                    let (by_cos, by_sin) = (&mut by_cos[start_in_table(row)..], &mut by_sin[start_in_table(row)..]);
                    for_each_pair(mode, length, |[a, b], [first, second]| {
                        by_cos[first] += dy[first] * x[a];
                        by_cos[second] += dy[second] * x[b];
                        by_sin[first] -= dy[first] * x[b];
                        by_sin[second] += dy[second] * x[a];
                    });
                }
                dcos.store(&by_cos)?;
                dsin.store(&by_sin)?;
            }
            dx.fill_rows(length, |row, dx| {
                let (dy, cos, sin) = (&dy[row * length..], &cos[start_in_table(row)..], &sin[start_in_table(row)..]);
                for_each_pair(mode, length, |[a, b], [first, second]| {
                    dx[a] = dy[first] * cos[first] + dy[second] * sin[second];
                    dx[b] = dy[second] * cos[second] - dy[first] * sin[first];
                });
            })
        })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// The ways of repeating a table for which A2 has a kernel.
fn check_layout(dy: &In, cos: &In, mode: i64) -> Result<()> {
    let (dims, table) = (dy.dims(), cos.dims());
    let is_taken = follows_one_axis(table, dims)
        || mode != NEIGHBOURS && {
            let repeats_heads = table[..3] == [dims[0], 1, dims[2]] && dims[0] < dims[2];
            table[..2] == dims[..2] || repeats_heads
        };
    match mode {
        _ if is_taken => Ok(()),
        NEIGHBOURS => {
            refuse_table(dy, cos, "in mode 1 one of its first three axes must be that of dy, and the two others 1")
        }
        _ => refuse_table(dy, cos, "it must follow one axis, the first two, or the first and a longer third"),
    }
}
