//! Uniform distributions. The card draws both the real and the whole numbers as floats.

use super::origin::{Origin, SIGNED, SIGNED_OR_UNSIGNED};
use super::runs::{check_model, drawn, unlisted_offset, write_runs};
use crate::kernels::philox::{Draws, fraction};
use crate::ops::prelude::*;

/// Plans filling `selfRef` with numbers spread evenly from `from` up to `to`.
pub fn aclnnInplaceUniform(
    card: &Card,
    selfRef: Const<Out>,
    from: f64,
    to: f64,
    seed: u64,
    offset: u64,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    reals(card, selfRef, from, to, Origin::given(Draws::new(seed as i64, offset as i64)))
}

/// Plans `aclnnInplaceUniform` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
#[doc(alias = "aclnn_uniform.h")]
pub fn aclnnInplaceUniformTensor(
    card: &Card,
    selfRef: Const<Out>,
    from: f64,
    to: f64,
    seedTensor: In,
    offsetTensor: In,
    offset: u64,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    reals(card, selfRef, from, to, Origin::stored(Draws::new(0, offset as i64), seedTensor, offsetTensor))
}

fn reals(card: &Card, out: Out, from: f64, to: f64, origin: Origin) -> Result<Plan> {
    validate::dtype_in(&out, Dtypes::FLOATS.and(Dtypes::INTEGERS).and_bfloat16(card))?;
    validate::rank_at_most(&out, 8)?;
    validate::at_least("to", to, from)?;
    check_model(&out).map_err(validate::as_null_pointer)?;
    if !card.is(A2) && !out.is_empty() {
        origin.dtypes_in(SIGNED_OR_UNSIGNED)?;
    }
    let dtype = out.dtype();
    check_bounds(card, dtype, from, to);
    let (bits, (from, to)) = (digits(dtype).min(24) - 1, (from as f32, to as f32));
    // The generator of A2 gets the bounds in the tensor's type, and leaves out the upper one.
    let is_half_open = card.is(A2);
    let (from, to) = if is_half_open { (from.rounded(dtype), to.rounded(dtype)) } else { (from, to) };
    let product_type = if card.is(P950) && dtype == ACL_FLOAT16 { dtype } else { ACL_FLOAT };
    let width = (to - from).rounded(product_type);
    let start = from.rounded(product_type);
    let value = move |word: u32| {
        let value = ((fraction(word, bits) * width).rounded(product_type) + start).rounded(dtype);
        if is_half_open && value >= to { from } else { value }
    };
    drawn(card, out, origin, move |words| words.map(value))
}

/// Plans filling `selfRef` with whole numbers from `from` up to `to`, which is left out.
pub fn aclnnInplaceRandom(
    card: &Card,
    selfRef: Const<Out>,
    from: i64,
    to: i64,
    seed: i64,
    offset: i64,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    integers(card, selfRef, from, to, Origin::given(Draws::new(seed, offset)))
}

/// Plans `aclnnInplaceRandom` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
#[doc(alias = "aclnn_random.h")]
pub fn aclnnInplaceRandomTensor(
    card: &Card,
    selfRef: Const<Out>,
    from: i64,
    to: i64,
    seedTensor: In,
    offsetTensor: In,
    offset: i64,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    integers(card, selfRef, from, to, Origin::stored(Draws::new(0, offset), seedTensor, offsetTensor))
}

/// Plans filling `selfRef` with whole numbers from 0 to the largest up to which its type holds them all.
#[doc(alias = "aclnn_random.h")]
pub fn aclnnInplaceRandomWithoutFromTo(card: &Card, selfRef: Const<Out>, seed: i64, offset: i64) -> Result<Plan> {
    unlisted_offset(card, true, offset);
    any_integers(card, selfRef, Origin::given(Draws::by_thread(seed, offset)))
}

/// Plans `aclnnInplaceRandomWithoutFromTo` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as
/// its offset.
#[doc(alias = "aclnn_random.h")]
pub fn aclnnInplaceRandomWithoutFromToTensor(
    card: &Card,
    selfRef: Const<Out>,
    seedTensor: In,
    offsetTensor: In,
    offset: i64,
) -> Result<Plan> {
    unlisted_offset(card, true, offset);
    any_integers(card, selfRef, Origin::stored(Draws::by_thread(0, offset), seedTensor, offsetTensor))
}

fn check_holds_integers(card: &Card, out: &Out) -> Result<()> {
    validate::dtype_in(out, Dtypes::BASIC.and(&[ACL_BF16]).and_if(!card.is(P950), Dtypes::COMPLEX))?;
    validate::rank_at_most(out, 8)
}

fn any_integers(card: &Card, out: Out, origin: Origin) -> Result<Plan> {
    check_holds_integers(card, &out)?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    check_model(&out).map_err(validate::as_null_pointer)?;
    origin.dtypes_in(SIGNED)?;
    validate::has_kernel_on(card, P950)?;
    let dtype = out.dtype();
    let count: u64 = match dtype {
        ACL_BOOL => 2,
        ACL_UINT8 => 256,
        ACL_FLOAT | ACL_FLOAT16 | ACL_BF16 => (1 << digits(dtype)) + 1,
        // The kernel lacks it, and draws INT32.
        ACL_DOUBLE => 1 << 31,
        _ => 1 << (dtype.bits() - 1),
    };
    let value = move |[high, low, ..]: [u32; 4]| ((u64::from(high) << 32 | u64::from(low)) % count) as i64;
    origin.plan(card, out, move |draws, out| {
        write_runs(out, dtype, |first, run| fill(run, (first..).map(|number| value(draws.block(number)))))
    })
}

fn integers(card: &Card, out: Out, from: i64, to: i64, origin: Origin) -> Result<Plan> {
    check_holds_integers(card, &out)?;
    validate::require(from < to, || format!("from is {from}; it must be less than to, which is {to}"))?;
    check_model(&out).map_err(validate::as_null_pointer)?;
    validate::unlisted_bfloat16(card, &out);
    if !card.is(A2) && !out.is_empty() {
        origin.dtypes_in(SIGNED).map_err(validate::in_planning)?;
    }
    let dtype = out.dtype();
    check_bounds(card, dtype, from as f64, (to - 1) as f64);
    let (from, to) = narrowed(dtype, from, to);
    let (low, high) = (from as f32, to as f32);
    let real = move |word: u32| fraction(word, 23) * high - (fraction(word, 23) * low - low);
    if dtype == ACL_BOOL {
        return drawn(card, out, origin, move |words| words.map(|word| real(word).round_ties_even()));
    }
    let whole = move |word: u32| (real(word) as i64).min(to.saturating_sub(1)).max(from);
    drawn(card, out, origin, move |words| words.map(whole))
}

/// The bits of a floating type's significand, and all 64 for any other type.
fn digits(dtype: DataType) -> u32 {
    match dtype {
        ACL_BF16 => 8,
        ACL_FLOAT16 => 11,
        ACL_FLOAT => 24,
        ACL_DOUBLE => 53,
        _ => 64,
    }
}

/// Moves each bound inwards by a step of `dtype`, if the numbers beside it would be rounded out of the range.
fn narrowed(dtype: DataType, from: i64, to: i64) -> (i64, i64) {
    let rounded = |value: i64| match dtype {
        ACL_BF16 | ACL_FLOAT16 | ACL_FLOAT => (value as f32).rounded(dtype) as i64,
        ACL_DOUBLE => value as f64 as i64,
        _ => value,
    };
    let step = |value: i64| 1 << (value.unsigned_abs().max(1).ilog2() + 1).saturating_sub(digits(dtype));
    let (second, last) = (rounded(from + 1), rounded(to - 1));
    let from = if second < from { second.saturating_add(step(from + 1)) } else { from };
    (from, if last >= to { last.saturating_sub(step(to - 1)) } else { to })
}

fn check_bounds(card: &Card, dtype: DataType, first: f64, last: f64) {
    let allowed = match dtype {
        ACL_BOOL => Some(0.0..=1.0),
        ACL_INT64 => None,
        ACL_BF16 => validate::finite_range(ACL_FLOAT),
        _ => validate::finite_range(dtype),
    };
    let fits = allowed.is_none_or(|allowed| allowed.contains(&first) && allowed.contains(&last));
    validate::undocumented(card, card.is(P950) && !fits, || {
        format!("the range from {first} to {last} exceeds {dtype}")
    });
}
