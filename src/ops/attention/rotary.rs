//! The rotary position embedding.

use crate::ops::prelude::*;

pub(super) const HALVES: i64 = 0;
pub(super) const NEIGHBOURS: i64 = 1;
pub(super) const QUARTERS: i64 = 2;
const NEIGHBOURS_TO_HALVES: i64 = 3;

/// Plans `out = x * cos + turned(x) * sin`, where each pair `(a, b)` of a row turns into `(-b, a)`. `mode` pairs the
/// halves (0), neighbours (1) or the quarters of each half (2), or first moves neighbours into the two halves (3).
pub fn aclnnRotaryPositionEmbedding(card: &Card, x: In, cos: In, sin: In, mode: i64, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::listed_for(card, A2);
    validate::dtype_in(&x, Dtypes::core_floats(card))?;
    validate::same_dtype(&cos, &x)?;
    validate::same_dtype(&sin, &x)?;
    validate::same_dtype(&out, &x)?;
    if x.is_empty() && out.is_empty() {
        return Ok(Plan::empty());
    }
    check_tiling(card, &x, [&cos, &sin], mode, &out).map_err(validate::in_tiling)?;
    validate::taken_for_contiguous(card, &out);
    let mode = effective_mode(card, mode);
    let products = if card.is(A2) && mode == HALVES && x.dtype() == ACL_FLOAT16 { ACL_FLOAT16 } else { ACL_FLOAT };
    let formula = formula!([f32], |[x, cos, sin], [y]| turn(mode, products, [x, cos, sin], y));
    let plan = rows(card, ACL_FLOAT, Axes::last(x.dims(), 1), [x, cos, sin], [out], formula)?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// Plans `aclnnRotaryPositionEmbedding` in mode 3, for `[B, N, S, 64]`.
pub fn aclnnInterleaveRope(card: &Card, x: In, cos: In, sin: In, out: Out) -> Result<Plan> {
    if !card.is(A2) {
        return aclnnRotaryPositionEmbedding(card, x, cos, sin, NEIGHBOURS_TO_HALVES, out);
    }
    validate::of_type(&x, Dtypes::HALVES)?;
    validate::typed_like(&x, &[&cos, &sin, &out])?;
    if x.is_empty() && out.is_empty() {
        return Ok(Plan::empty());
    }
    let tile = || {
        let [batch, heads, tokens, _] = validate::lengths_of(&x)?;
        validate::all_shaped(&[batch, heads, tokens, 64], &[&x, &out])?;
        validate::shape_among(&cos, &[&[batch, 1, tokens, 64], &[batch, 1, 1, 64]])?;
        validate::shape_is(&sin, cos.dims())
    };
    tile().map_err(validate::in_tiling)?;
    validate::written_in_place(card, &[&x, &cos, &sin, &out]);
    let formula = formula!([f32], |[x, cos, sin], [y]| turn(NEIGHBOURS_TO_HALVES, ACL_FLOAT, [x, cos, sin], y));
    Ok(rows(card, ACL_FLOAT, Axes::last(x.dims(), 1), [x, cos, sin], [out], formula)?.with_reuse(Reuse::Generated))
}

/// Each product is rounded to the type `products`.
pub(super) fn turn(mode: i64, products: DataType, [x, cos, sin]: [&[f32]; 3], y: &mut [f32]) {
    for_each_pair(mode, x.len(), |[a, b], [first, second]| {
        y[first] = (x[a] * cos[first]).rounded(products) - (x[b] * sin[first]).rounded(products);
        y[second] = (x[b] * cos[second]).rounded(products) + (x[a] * sin[second]).rounded(products);
    });
}

/// Gives the places of each pair in a row of the input, and in one of the output.
#[inline]
pub(super) fn for_each_pair(mode: i64, length: usize, mut visit: impl FnMut([usize; 2], [usize; 2])) {
    let (half, quarter) = (length / 2, length / 4);
    match mode {
        HALVES => (0..half).for_each(|i| visit([i, half + i], [i, half + i])),
        NEIGHBOURS => (0..half).for_each(|i| visit([2 * i, 2 * i + 1], [2 * i, 2 * i + 1])),
        QUARTERS => (0..quarter).chain(half..half + quarter).for_each(|i| visit([i, quarter + i], [i, quarter + i])),
        _ => (0..half).for_each(|i| visit([2 * i, 2 * i + 1], [i, half + i])),
    }
}

/// The mode that the product computes.
pub(super) fn effective_mode(card: &Card, mode: i64) -> i64 {
    let is_ignored = card.is(A2) && mode > NEIGHBOURS;
    validate::undocumented(card, is_ignored, || format!("mode is {mode}, and this product takes it for 0"));
    if is_ignored { HALVES } else { mode }
}

/// The rules that the gradient shares.
pub(super) fn check_shapes(card: &Card, x: &In, [cos, sin]: [&In; 2], mode: i64, out: &Out) -> Result<()> {
    validate::within("mode", mode, HALVES..=NEIGHBOURS_TO_HALVES)?;
    validate::rank_within(x, 4..=4)?;
    validate::rank_within(cos, 4..=4)?;
    let (dims, table) = (x.dims(), cos.dims());
    validate::within("the last axis of x", dims[3], 0..=if card.is(A2) && mode != NEIGHBOURS { 896 } else { 1024 })?;
    validate::multiple_of("the last axis of x", dims[3], if card.is(P950) && mode == QUARTERS { 4 } else { 2 })?;
    validate::shape_is(sin, table)?;
    validate::shape_is(out, dims)?;
    if table[3] != dims[3] || zip(table, dims).any(|(own, length)| own != length && *own != 1) {
        return refuse_table(x, cos, "its last axis must be that of x, and each other 1 or that of x");
    }
    Ok(())
}

pub(super) fn refuse_table(x: &In, cos: &In, rule: &str) -> Result<()> {
    Err(Error::invalid(format!("cos has shape {:?} and {} has shape {:?}; {rule}", cos.dims(), x.name, x.dims())))
}

/// Whether one of the first three axes of the table is that of `x`, and the two others are 1.
pub(super) fn follows_one_axis(table: &[usize], dims: &[usize]) -> bool {
    (0..3).any(|kept| (0..3).all(|axis| table[axis] == if axis == kept { dims[axis] } else { 1 }))
}

fn check_tiling(card: &Card, x: &In, [cos, sin]: [&In; 2], mode: i64, out: &Out) -> Result<()> {
    check_shapes(card, x, [cos, sin], mode, out)?;
    let (dims, table, refuse) = (x.dims(), cos.dims(), |rule: &str| refuse_table(x, cos, rule));
    if !card.is(A2) {
        return Ok(());
    }
    let follows_one_axis = follows_one_axis(table, dims);
    if mode == NEIGHBOURS && !follows_one_axis {
        return refuse("in mode 1 one of its first three axes must be that of x, and the two others 1");
    }
    validate::undocumented(card, !follows_one_axis && table[..3] == [1, 1, 1], || {
        format!("cos has shape {table:?} for x of shape {dims:?}")
    });
    if mode != NEIGHBOURS && table[0] != dims[0] && table[1] != dims[1] && table[2] != 1 {
        let (repeats, tokens) = (dims[0] * dims[1], dims[2]);
        let is_aligned = (dims[3] / 2 * x.dtype().size()).is_multiple_of(32);
        if is_aligned && repeats.div_ceil(8) > tokens {
            return refuse("the first two axes of x may repeat it at most 8 times for each of its rows");
        }
        if !is_aligned && dims[3] < 80 && 2 * repeats > tokens.div_ceil(card.vector_cores as usize) {
            return refuse("with so few rows, half a row must be a multiple of 32 bytes, or a row 80 elements or more");
        }
    }
    Ok(())
}
