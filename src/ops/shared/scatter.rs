//! The rules of `aclnnScatter` and its variants, which the vendor spreads over two headers.

use super::{Indexing, OnBadIndex, Update, plan_copy, scalar_as};
use crate::base::DataType::{self, *};
use crate::base::{Error, Operand, Plan, Result, Scalar, Soc};
use crate::kernels::scatter::Reduction;
use crate::validate::{self, Category, Dtypes};

/// The value of `reduce` that adds.
pub const ADD: i64 = 1;

pub enum Updates {
    Tensor(Operand),
    Value(Scalar),
}

pub fn plan(
    soc: Soc,
    input: Operand,
    dim: i64,
    index: Operand,
    updates: Updates,
    reduce: i64,
    out: Operand,
) -> Result<Plan> {
    validate::product_supported(soc, &[])?;
    let dtypes = Dtypes::NUMBERS.and_bfloat16(soc);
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
            (Indexing::Value(scalar_as("value", value, input.dtype())?), None)
        }
    };
    // With a value and no indices, the card notices a wrong type only in its final copy.
    let late = src.is_none() && index.is_empty();
    validate::same_dtype(&out, &input).map_err(|error| if late { Error::unplannable(error.message) } else { error })?;
    if !index.is_empty() {
        validate::dtype_in(&index, Dtypes::INDEX)?;
    }
    validate::packable(&input)?;
    src.iter().try_for_each(validate::packable)?;
    if index.is_empty() {
        validate::result_fits(input.dims(), &out)?;
        validate::format_kept(&input, &out)?;
        return plan_copy(soc, input, out);
    }

    let axis = check_shapes(soc, &input, dim, &index, src.as_ref(), &out)?;
    let reduction = reduction(reduce, input.dtype())?;
    let on_bad_index = OnBadIndex::fault(runs_on_ai_core(soc, input.dtype(), reduction));
    let warning = validate::undocumented(reduce > 2, || format!("reduce is {reduce}"));
    Ok(Update { axis, indexing, reduction, on_bad_index }.plan(input, index, src, out)?.with_findings(warning))
}

fn check_shapes(
    soc: Soc,
    input: &Operand,
    dim: i64,
    index: &Operand,
    src: Option<&Operand>,
    out: &Operand,
) -> Result<usize> {
    let ranks = if soc.has_register_cores() && input.rank() <= 1 { 0..=1 } else { input.rank()..=input.rank() };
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

fn runs_on_ai_core(soc: Soc, dtype: DataType, reduction: Reduction) -> bool {
    if !soc.has_register_cores() {
        return matches!(dtype, ACL_FLOAT | ACL_FLOAT16 | ACL_BF16 | ACL_INT32 | ACL_INT8 | ACL_UINT8);
    }
    match (dtype, reduction) {
        (ACL_COMPLEX64 | ACL_COMPLEX128, _) => false,
        (_, Reduction::Assign) => true,
        (ACL_DOUBLE, _) | (ACL_BOOL, Reduction::Multiply) => false,
        _ => matches!(reduction, Reduction::Add | Reduction::Multiply),
    }
}
