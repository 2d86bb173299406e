//! Which of its kernels the card picks for a scatter.

use super::update::Route;
use crate::kernels::scatter::Reduction;
use crate::ops::prelude::*;

const ON_EVERY_AI_CORE: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT32, ACL_INT8, ACL_UINT8]);

pub fn runs_on_ai_core(card: &Card, dtype: DataType, reduction: Reduction) -> bool {
    if !card.has_register_cores() {
        return ON_EVERY_AI_CORE.contains(dtype);
    }
    match (dtype, reduction) {
        (ACL_COMPLEX64 | ACL_COMPLEX128, _) => false,
        (_, Reduction::Assign) => true,
        (ACL_DOUBLE, _) | (ACL_BOOL, Reduction::Multiply) => false,
        _ => matches!(reduction, Reduction::Add | Reduction::Multiply),
    }
}

pub fn route(card: &Card, [input, index, src]: [&In; 3], axis: usize, reduction: Reduction, out: &Out) -> Route {
    let (dtype, is_last_axis) = (input.dtype(), axis + 1 >= input.rank());
    let is_usual_type = ON_EVERY_AI_CORE.contains(dtype);
    if card.is(P310P) {
        let has_rows = matches!(index.dims(), &[rows, _] if rows >= 3) && input.dims()[axis] < 48_000;
        let is_basic = matches!(reduction, Reduction::Assign | Reduction::Add);
        return if is_usual_type && is_last_axis && has_rows && is_basic { Route::Input } else { Route::Temporary };
    }
    match (card.is(P950), is_usual_type) {
        _ if !card.is(NEWER) => Route::Temporary,
        (false, true) if moves_rows_on_a2(index, is_last_axis) => {
            if dtype == ACL_UINT8 {
                Route::Temporary
            } else {
                Route::Input
            }
        }
        (true, true) if axis == 0 && moves_rows_on_950(input, index, src, reduction) => Route::Input,
        (false, false) => Route::Temporary,
        _ if !input.starts_with(out) => Route::Copy,
        (register_cores, _) if runs_on_ai_core(card, dtype, reduction) && (register_cores || is_last_axis) => {
            Route::Input
        }
        _ => Route::Temporary,
    }
}

/// An index that is repeated along the last axis picks whole rows, and gets a kernel that forgets to copy the input.
fn moves_rows_on_a2(index: &In, is_last_axis: bool) -> bool {
    let is_expanded = matches!(index.strides(), [1, 0] | [1..=usize::MAX, 1, 0]) && index.storage_rank() == 1;
    is_expanded && !is_last_axis && index.dims()[..index.rank() - 1].iter().product::<usize>() < 1 << 24
}

fn moves_rows_on_950(input: &In, index: &In, src: &In, reduction: Reduction) -> bool {
    let [1, repeated @ ..] = index.strides() else {
        return false;
    };
    let is_expanded = !repeated.is_empty() && repeated.iter().all(|&stride| stride == 0);
    let has_kernel = match reduction {
        Reduction::Add => index.rank() == 2 && index.storage_rank() == 1,
        _ => reduction == Reduction::Assign && !index.is_contiguous(),
    };
    is_expanded && has_kernel && src.dims() == index.dims() && index.dims()[1..] == input.dims()[1..]
}
