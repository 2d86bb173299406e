//! Quantisation with given scales, and its inverse.

use super::levels::{PACKED, adjust_runs, check_quantised_shape, load_quantised, quantised_types, store_quantised};
use crate::base::Format::ACL_FORMAT_FRACTAL_NZ;
use crate::ops::prelude::*;
use crate::validate::{if_given, require};

/// Plans `y = round(x * scale + offset)` along the last axis. With `sqrtMode` the scale is applied twice.
pub fn aclnnAscendQuant(
    card: &Card,
    x: In,
    scale: In,
    offset: Option<In>,
    sqrtMode: bool,
    roundMode: Option<Text>,
    dstType: i32,
    y: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, A2 | P310P)?;
    check_types(card, &x, &scale, &offset, dstType, &y)?;
    check_quantised_shape(&y, x.dims())?;
    validate::rank_at_most(&x, 8)?;
    let length = if scale.element_count() == 1 { 1 } else { x.dims().last().copied().unwrap_or(1) };
    for factors in [&scale].into_iter().chain(&offset) {
        validate::count_is(factors, length)?;
        require(factors.dims().last().is_none_or(|&last| last == length), || {
            format!("{} has shape {:?}; only its last axis may be longer than 1", factors.name, factors.dims())
        })?;
        validate::taken_for_contiguous(card, factors);
    }
    let round = rounding(roundMode, y.dtype())?;
    if x.is_empty() {
        return Ok(Plan::empty());
    }
    if scale.rank() > 1 {
        validate::rank_within(&scale, x.rank()..=x.rank()).map_err(validate::in_planning)?;
    }
    if_given(&[&offset], |offset| validate::shape_fits(offset, scale.dims())).map_err(validate::in_planning)?;
    multiply(card, (x, scale, offset, y), 1, sqrtMode, round)
}

/// Plans `aclnnAscendQuant` along `axis`, which is one of the last two.
pub fn aclnnAscendQuantV3(
    card: &Card,
    x: In,
    scale: In,
    offset: Option<In>,
    sqrtMode: bool,
    roundMode: Option<Text>,
    dstType: i32,
    axis: i32,
    y: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::rank_within(&x, 1..=8)?;
    check_types(card, &x, &scale, &offset, dstType, &y)?;
    let along = validate::axis(Int { name: "axis", value: axis.into() }, &x)?;
    let reach = if card.is(P310P) { 1 } else { 2 };
    require(x.rank() - along <= reach, || format!("axis is {axis}; it must be among the last {reach} of x"))?;
    check_quantised_shape(&y, x.dims())?;
    if_given(&[&offset], |offset| validate::shape_is(offset, scale.dims()))?;
    check_factors(&scale, x.dims(), along)?;
    let round = rounding(roundMode, y.dtype())?;
    if x.is_empty() {
        return Ok(Plan::empty());
    }
    let run = x.dims()[along + 1..].iter().product();
    multiply(card, (x, scale, offset, y), run, sqrtMode, round)
}

fn check_types(card: &Card, x: &In, scale: &In, offset: &Option<In>, code: i32, y: &Out) -> Result<()> {
    validate::dtype_in(x, Dtypes::core_floats(card))?;
    validate::dtype_in(y, quantised_types(card))?;
    validate::dtype_in(
        scale,
        if x.dtype() == ACL_FLOAT { Dtypes::core_floats(card) } else { Dtypes::of(&[x.dtype()]) },
    )?;
    if_given(&[offset], |offset| validate::same_dtype(offset, scale))?;
    names_type("dstType", code.into(), y)
}

fn names_type(name: &str, code: i64, out: &Out) -> Result<()> {
    let dtype = out.dtype();
    require(code == dtype as i64, || {
        format!("{name} is {code}; it must be {}, as {} is {dtype}", dtype as i64, out.name)
    })
}

/// Checks that there is one factor for all of a tensor of shape `dims`, or one for each place along `axis`.
fn check_factors(factors: &In, dims: &[usize], axis: usize) -> Result<()> {
    let ones = Dims::from_elem(1, dims.len());
    let mut along = ones.clone();
    along[axis] = dims[axis];
    validate::shape_among(factors, &[&[1], &[dims[axis]], &ones, &along])
}

fn rounding(mode: Option<Text>, dtype: DataType) -> Result<fn(f32) -> f32> {
    let mode = &validate::not_null("roundMode", mode)?;
    let modes: &[&str] = match dtype {
        ACL_HIFLOAT8 if mode.value == "hybrid" => return Err(validate::left_out("the roundMode hybrid")),
        ACL_HIFLOAT8 | ACL_FLOAT8_E5M2 | ACL_FLOAT8_E4M3FN => &["round"],
        _ => &["round", "floor", "ceil", "trunc"],
    };
    // Storing rounds to the nearest.
    Ok([std::convert::identity, f32::floor, f32::ceil, f32::trunc][validate::word_among(mode, modes)?])
}

fn multiply(
    card: &Card,
    operands: (In, In, Option<In>, Out),
    run: usize,
    twice: bool,
    round: fn(f32) -> f32,
) -> Result<Plan> {
    if operands.0.format() == ACL_FORMAT_FRACTAL_NZ {
        return Err(validate::left_out("the quantisation of an x in FRACTAL_NZ"));
    }
    whole(card, operands, move |(x, scale, offset, mut y)| {
        let mut values = x.dense()?.into_owned();
        adjust_runs(&mut values, &scale.dense()?, run, |x, scale| x * scale * if twice { scale } else { 1.0 });
        dense_if_given(&offset)?.inspect(|offset| adjust_runs(&mut values, offset, run, |x, offset| x + offset));
        values.iter_mut().for_each(|value| *value = round(*value));
        store_quantised(&mut y, &mut values)
    })
}

/// Plans `y = (x + offset) * scale`. With `sqrtMode` the scale is applied twice. An INT32 holds eight INT4.
pub fn aclnnAscendAntiQuant(
    card: &Card,
    x: In,
    scale: In,
    offset: Option<In>,
    dstType: i64,
    sqrtMode: bool,
    y: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::listed_for(card, A2 | P310P);
    validate::dtype_in(&x, quantised_types(card))?;
    validate::dtype_in(&y, Dtypes::of(&[ACL_FLOAT16]).and_bfloat16(card))?;
    let is_float = Dtypes::NARROW_FLOATS.contains(&x.dtype());
    validate::dtype_in(&scale, Dtypes::of(&[ACL_FLOAT]).and_if(card.is(NEWER) && !is_float, &[ACL_BF16]))?;
    if_given(&[&offset], |offset| validate::same_dtype(offset, &scale))?;
    names_type("dstType", dstType, &y)?;
    require(!is_float || !sqrtMode, || format!("sqrtMode is true; it must be false for an x of {}", x.dtype()))?;
    let x = if x.rank() == 0 && x.dtype() == ACL_INT32 { x.unsqueezed(0) } else { x };
    let mut dims = Dims::from_slice(x.dims());
    if let (ACL_INT32, Some(last)) = (x.dtype(), dims.last_mut()) {
        *last = last.saturating_mul(PACKED);
    }
    validate::shape_is(&y, &dims)?;
    check_quantised_shape(&x, &dims).map_err(|error| Error::invalid(&error.message))?;
    validate::rank_within(&x, usize::from(card.is(P950))..=8)?;
    if_given(&[&offset], |offset| validate::shape_is(offset, scale.dims()))?;
    let last = dims.last().copied().unwrap_or(1);
    if !card.is(P950) {
        validate::shape_among(&scale, &[&[1], &[last]])?;
    }
    validate::last_axes_filled(&scale, if card.is(P950) { scale.rank() } else { 0 })?;
    if x.is_empty() {
        return Ok(Plan::empty());
    }
    let is_per_row = dims.len() > 1 && check_factors(&scale, &dims, dims.len() - 1).is_err();
    if is_per_row {
        check_factors(&scale, &dims, dims.len() - 2).map_err(validate::in_planning)?;
    } else if dims.len() == 1 {
        check_factors(&scale, &dims, 0).map_err(validate::in_planning)?;
    }
    let run = if is_per_row { last } else { 1 };
    whole(card, (x, scale, offset, y), move |(x, scale, offset, mut y)| {
        let mut values = load_quantised(&x)?;
        dense_if_given(&offset)?.inspect(|offset| adjust_runs(&mut values, offset, run, |x, offset| x + offset));
        adjust_runs(&mut values, &scale.dense()?, run, |x, scale| x * scale * if sqrtMode { scale } else { 1.0 });
        y.store(&values)
    })
}

/// Plans `out = round(x / scales + zeroPoints)` along `axis`.
pub fn aclnnQuantize(
    card: &Card,
    x: In,
    scales: In,
    zeroPoints: Option<In>,
    dtype: DataType,
    axis: i32,
    out: Out,
) -> Result<Plan> {
    validate::keeps_shape(&x, &out)?;
    let [count] = validate::lengths_of(&scales)?;
    if_given(&[&zeroPoints], |points| validate::shape_is(points, &[count]))?;
    let mut run = 1;
    if count != 1 {
        validate::rank_within(&x, 1..=8)?;
        let axis = validate::axis(Int { name: "axis", value: axis.into() }, &x)?;
        validate::shape_is(&scales, &x.dims()[axis..=axis])?;
        run = validate::saturating_count(&x.dims()[axis + 1..]);
    }
    validate::only_on(card, NEWER | P310P | P910)?;
    validate::listed_for(card, NEWER | P310P);
    validate::dtypes_in(&[&x, &scales], Dtypes::core_floats(card))?;
    let integers = Dtypes::of(&[ACL_INT8, ACL_UINT8, ACL_INT32]);
    let points = integers.and_bfloat16(card).and_if(card.is(P950), &[ACL_FLOAT]);
    if_given(&[&zeroPoints], |given| validate::dtype_in(given, points))?;
    validate::type_in("dtype", dtype, integers.and_if(card.is(P950), Dtypes::NARROW_FLOATS))?;
    validate::of_type(&out, &[dtype])?;
    let factors = || [&scales].into_iter().chain(&zeroPoints);
    if factors().any(|factors| factors.dtype() == ACL_BF16) {
        factors().chain([&x]).try_for_each(|tensor| validate::of_type(tensor, &[ACL_BF16]))?;
    }
    validate::public_format(&[&x, &scales, &out])?;
    if_given(&[&zeroPoints], |points| validate::public_format(&[points]))?;
    if x.is_empty() {
        return Ok(Plan::empty());
    }
    whole(card, (x, scales, zeroPoints, out), move |(x, scales, points, mut out)| {
        let mut values = x.dense()?.into_owned();
        adjust_runs(&mut values, &scales.dense()?, run, |x, scale| x / scale);
        dense_if_given(&points)?.inspect(|points| adjust_runs(&mut values, points, run, |x, point| x + point));
        if dtype != ACL_INT32 {
            return store_quantised(&mut out, &mut values);
        }
        out.fill_rows(1, |at, whole| whole[0] = values[at].round_ties_even() as i32)
    })
}
