//! A batch of products whose factors and result have their axes in other orders.

use super::cube::{KEEP_DTYPE, USE_HF32, float_rounding, known_math};
use super::packed_scale::{PACKED_TYPES, quantised};
use crate::base::Format::ACL_FORMAT_FRACTAL_NZ;
use crate::kernels::copy::view_of;
use crate::kernels::matmul::multiply;
use crate::ops::prelude::*;
use crate::validate::require;

const KEPT: [usize; 3] = [0, 1, 2];
const ROWS_FIRST: [usize; 3] = [1, 0, 2];
const TURNED: [usize; 3] = [0, 2, 1];
/// Of an inner axis on A2.
const LONGEST: usize = 65535;

/// Plans the products of `x1` and `x2`, permuted to `[B, M, K]` and `[B, K, N]`, as `[M, B, N]`. A `batchSplitFactor`
/// above 1 makes that `[factor, M, B * N / factor]`; a packed `scale` quantises it to INT8 as `[M, 1, B * N]`. `bias`
/// must be null.
pub fn aclnnTransposeBatchMatMul(
    card: &Card,
    x1: In,
    x2: In,
    bias: Option<In>,
    scale: Option<In>,
    permX1: Ints,
    permX2: Ints,
    permY: Ints,
    cubeMathType: i8,
    batchSplitFactor: i32,
    out: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    [&x1, &x2].into_iter().try_for_each(|factor| validate::rank_within(factor, 3..=3))?;
    let orders = [order_among(&permX1, &[KEPT, ROWS_FIRST])?, order_among(&permX2, &[KEPT, TURNED])?];
    order_among(&permY, &[ROWS_FIRST])?;
    known_math(if card.is(A2) && cubeMathType == -1 { KEEP_DTYPE } else { cubeMathType })?;
    validate::public_format(&[&x1, &out])?;
    if x2.format() == ACL_FORMAT_FRACTAL_NZ {
        return Err(validate::left_out("this product with x2 in the format FRACTAL_NZ"));
    }
    validate::dtype_in(&x1, Dtypes::core_floats(card))?;
    validate::same_dtype(&x2, &x1)?;
    validate::dtype_in(&out, Dtypes::core_floats(card).and(&[ACL_INT8]))?;
    [&x1, &x2].into_iter().try_for_each(|factor| validate::last_axes_filled(factor, 3))?;
    require(bias.is_none(), || "bias is given; it must be null".to_owned())?;
    let (a, b) = (x1.permuted(&orders[0]), x2.permuted(&orders[1]));
    let ([batch, rows, depth], [_, _, columns]) = (validate::lengths_of(&a)?, validate::lengths_of(&b)?);
    require(b.dims()[..2] == [batch, depth], || {
        format!("x2 has shape {:?} once permuted; it must start with [{batch}, {depth}], for x1", b.dims())
    })?;
    validate::at_least("batchSplitFactor", batchSplitFactor, 1)?;
    let (parts, width) = (batchSplitFactor as usize, batch * columns);
    validate::multiple_of("the batch of x1", batch, parts)?;
    if let Some(scale) = &scale {
        validate::within("batchSplitFactor, with a scale,", parts, 1..=1)?;
        validate::of_type(scale, PACKED_TYPES)?;
        validate::of_type(&x1, &[ACL_FLOAT16])?;
        validate::shape_is(scale, &[width])?;
    }
    if card.is(A2) {
        check_limits(orders, [batch, depth, columns], scale.is_some(), parts)?;
    }
    let dims = match (&scale, parts) {
        (Some(_), _) => [rows, 1, width],
        (None, 1) => [rows, batch, columns],
        (None, _) => [parts, rows, width / parts],
    };
    validate::result_fits(&dims, &out).map_err(|error| Error::invalid(&error.message))?;
    let out = out.broadcast_to(&dims);
    let out = if parts == 1 { out } else { out.permuted(&ROWS_FIRST) };

    let is_narrowed = x1.dtype() == ACL_FLOAT && cubeMathType == USE_HF32;
    let rounding = if is_narrowed { float_rounding(card, USE_HF32) } else { Rounding::Exact };
    let result = if scale.is_some() { ACL_FLOAT } else { x1.dtype() };
    whole(card, ([a, b], scale, out), move |([a, b], scale, mut out)| {
        let mut sums = zeroed::<f32>(out.element_count())?;
        let factors = [&a, &b].map(|factor| Matrix::of(factor).rounded(rounding));
        let products = view_of(&mut sums, &[rows, batch, columns]).permuted(&ROWS_FIRST);
        multiply(factors.each_ref(), &products, &|_, _| (), result, out.tuning)?;
        if let Some(packed) = dense_if_given::<u64>(&scale)? {
            zip(&mut sums, packed.iter().cycle()).for_each(|(sum, &bits)| *sum = quantised(*sum, bits));
        }
        out.store(&sums)
    })
}

fn order_among(given: &Ints, allowed: &[[usize; 3]]) -> Result<[usize; 3]> {
    let found = allowed.iter().find(|order| given.value == order.map(|axis| axis as i64));
    found
        .copied()
        .ok_or_else(|| Error::invalid(format!("{} is {:?}; it must be one of {allowed:?}", given.name, given.value)))
}

fn check_limits(
    orders: [[usize; 3]; 2],
    [batch, depth, columns]: [usize; 3],
    is_scaled: bool,
    parts: usize,
) -> Result<()> {
    let is_plain = !is_scaled && parts == 1;
    validate::within("the batch of x2", batch, 1..=LONGEST)?;
    validate::within("the number of columns of x2", columns, 1..=LONGEST)?;
    if orders[0] == KEPT {
        validate::within("the last axis of x1", depth, 1..=LONGEST)?;
    } else if !is_plain {
        validate::within("the product of the last two axes of x1", batch * depth, 1..=LONGEST)?;
    }
    if is_scaled {
        validate::within("the length of scale", batch * columns, 1..=LONGEST)?;
    }
    require(orders[1] == KEPT || is_plain && orders[0] == ROWS_FIRST, || {
        format!("permX2 is {TURNED:?}; that needs a permX1 of {ROWS_FIRST:?}, no scale and a batchSplitFactor of 1")
    })
}
