//! Writes single elements, each placed along one axis.

use super::scatter_route::{route, runs_on_ai_core};
use super::update::{Indexing, Update};
use crate::kernels::scatter::Reduction;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// The value of `reduce` that adds.
const ADD: i64 = 1;

/// Plans `out` = `self`, with each `src[i]` sent to position `i` with the coordinate on `dim` replaced by `index[i]`.
/// `reduce` is 0 to assign, 1 to add or 2 to multiply.
pub fn aclnnScatter(card: &Card, self_: In, dim: Int, index: In, src: In, reduce: i64, out: Out) -> Result<Plan> {
    plan(card, self_, dim, index, Updates::Tensor(src), reduce, out)
}

/// Plans `aclnnScatter` with `selfRef` as its own output.
pub fn aclnnInplaceScatter(card: &Card, selfRef: InOut, dim: Int, index: In, src: In, reduce: i64) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnScatter(card, input, dim, index, src, reduce, out)
}

/// Plans `aclnnScatter` with `value` for every element of `src`.
#[doc(alias = "aclnn_scatter.h")]
pub fn aclnnScatterValue(
    card: &Card,
    self_: In,
    dim: Int,
    index: In,
    value: Scalar,
    reduce: i64,
    out: Out,
) -> Result<Plan> {
    plan(card, self_, dim, index, Updates::Value(value), reduce, out)
}

/// Plans `aclnnScatterValue` with `selfRef` as its own output.
#[doc(alias = "aclnn_scatter.h")]
pub fn aclnnInplaceScatterValue(
    card: &Card,
    selfRef: InOut,
    dim: Int,
    index: In,
    value: Scalar,
    reduce: i64,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnScatterValue(card, input, dim, index, value, reduce, out)
}

/// Plans `out` = `self`, with each `src[i]` added at position `i` with the coordinate on `dim` replaced by `index[i]`.
pub fn aclnnScatterAdd(card: &Card, self_: In, dim: Int, index: In, src: In, out: Out) -> Result<Plan> {
    aclnnScatter(card, self_, dim, index, src, ADD, out)
}

enum Updates {
    Tensor(In),
    Value(Scalar),
}

fn plan(card: &Card, input: In, dim: Int, index: In, updates: Updates, reduce: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let dtypes = Dtypes::NUMBERS.and_bfloat16(card);
    validate::dtype_in(&input, dtypes)?;
    let (indexing, src) = match updates {
        Updates::Tensor(src) => {
            validate::same_dtype(&src, &input)?;
            (Indexing::Elements, Some(src))
        }
        Updates::Value(value) => {
            if Category::of(value.dtype) == Some(Category::Complex) {
                validate::can_hold(input.name, input.dtype(), "value", value.dtype)?;
            }
            (Indexing::Value(scalar_as(value, input.dtype())?), None)
        }
    };
    // With a value and no indices, the card notices a wrong type only in its final copy.
    let late = src.is_none() && index.is_empty();
    validate::same_dtype(&out, &input).map_err(|error| if late { validate::in_planning(error) } else { error })?;
    if !index.is_empty() {
        validate::dtype_in(&index, Dtypes::INDEX)?;
    }
    validate::packable(&input)?;
    src.iter().try_for_each(|src| validate::packable(src))?;
    if index.is_empty() {
        validate::result_fits(input.dims(), &out)?;
        validate::format_kept(&input, &out)?;
        return unchanged(card, input, out);
    }

    let axis = check_shapes(card, &input, dim, &index, src.as_deref(), &out)?;
    let reduction = reduction(reduce, input.dtype())?;
    let on_bad_index = OnBadIndex::fault(runs_on_ai_core(card, input.dtype(), reduction));
    validate::undocumented(card, reduce > 2, || format!("reduce is {reduce}"));
    let route = route(card, [&input, &index, src.as_ref().unwrap_or(&index)], axis, reduction, &out);
    Update { axis, indexing, reduction, on_bad_index, route }.plan(card, input, index, src, out)
}

pub(super) fn check_shapes(
    card: &Card,
    input: &Operand,
    dim: Int,
    index: &Operand,
    src: Option<&Operand>,
    out: &Operand,
) -> Result<usize> {
    let ranks = if card.has_register_cores() && input.rank() <= 1 { 0..=1 } else { input.rank()..=input.rank() };
    for operand in [index].into_iter().chain(src) {
        validate::rank_within(operand, ranks.clone())?;
    }
    if out.rank() > 0 {
        validate::shape_is(out, input.dims())?;
    }
    validate::rank_at_most(input, 8)?;
    let axis = validate::axis(dim, input)?;
    validate::no_longer_than(index, input, Some(axis))?;
    if let Some(src) = src {
        validate::no_longer_than(index, src, None)?;
        // Only where rank 0 meets rank 1, which the card lets through to read past the end of `src`.
        if index.element_count() > src.element_count() {
            let (count, available) = (index.element_count(), src.element_count());
            return Err(Error::invalid(format!(
                "index has {count} elements; it may have at most {available}, like src"
            )));
        }
    }
    validate::result_fits(input.dims(), out)?;
    Ok(axis)
}

fn reduction(reduce: i64, dtype: DataType) -> Result<Reduction> {
    let category = Category::of(dtype);
    let is_ordered = matches!(category, Some(Category::Integer | Category::Floating));
    match reduce {
        0 => Ok(Reduction::Assign),
        ADD => Ok(Reduction::Add),
        2 => Ok(Reduction::Multiply),
        3 if is_ordered => Ok(Reduction::Maximum),
        4 if is_ordered => Ok(Reduction::Minimum),
        5 if category == Some(Category::Floating) => Ok(Reduction::Mean),
        _ => Err(Error::invalid(format!(
            "reduce is {reduce}; for {dtype} it must be 0 (assign), 1 (add) or 2 (multiply)"
        ))),
    }
}
