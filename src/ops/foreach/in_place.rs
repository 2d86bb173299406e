//! The forms that have no outputs. All but the first are only on Ascend950.

use super::formulas::{ADD_SCALED, DIV, MUL, SUB, SUB_SCALED};
use super::functions::applied;
use super::lists::{FLOATS, Lists, WITH_INT32, split};
use crate::ops::prelude::*;

/// Plans `x[i] = 0`.
#[doc(alias = "aclnn_foreach_zero_inplace.h")]
pub fn aclnnForeachZeroInplace(card: &Card, x: Const<List<InOut>>) -> Result<Plan> {
    let (x, out) = split(x);
    Lists::direct(card, [x], WITH_INT32.and(&[ACL_INT16]), out.clone())?;
    let plan = constants(card, out.value.into_iter().map(|out| (out, 0.0)));
    Ok(plan?.with_reuse(Reuse::Generated))
}

/// Plans `x[i] = acos(x[i])`.
#[doc(alias = "aclnn_foreach_a_cos_inplace.h")]
pub fn aclnnForeachACosInplace(card: &Card, x: Const<List<InOut>>) -> Result<Plan> {
    applied(card, one(card, x, FLOATS)?, f32::acos)
}

/// Plans `x[i] = ln(x[i])`.
#[doc(alias = "aclnn_foreach_log_inplace.h")]
pub fn aclnnForeachLogInplace(card: &Card, x: Const<List<InOut>>) -> Result<Plan> {
    applied(card, one(card, x, FLOATS)?.written_directly(card), f32::ln)
}

/// Plans `x[i] *= scalar`, where `scalar` is a tensor.
#[doc(alias = "aclnn_foreach_mul_scalar_inplace.h")]
pub fn aclnnForeachMulScalarInplace(card: &Card, x: Const<List<InOut>>, scalar: In) -> Result<Plan> {
    one(card, x, WITH_INT32)?.plan_with_tensor(card, scalar, true, MUL)
}

/// Plans `x[i] -= scalar`, where `scalar` is a tensor.
#[doc(alias = "aclnn_foreach_sub_scalar_inplace.h")]
pub fn aclnnForeachSubScalarInplace(card: &Card, x: Const<List<InOut>>, scalar: In) -> Result<Plan> {
    one(card, x, WITH_INT32)?.plan_with_tensor(card, scalar, true, SUB)
}

/// Plans `x1[i] += alpha * x2[i]`, where `alpha` is a tensor.
#[doc(alias = "aclnn_foreach_add_list_inplace.h")]
pub fn aclnnForeachAddListInplace(card: &Card, x1: Const<List<InOut>>, x2: List<In>, alpha: In) -> Result<Plan> {
    two(card, x1, x2, WITH_INT32)?.plan_with_tensor(card, alpha, false, ADD_SCALED)
}

/// Plans `x1[i] -= alpha * x2[i]`, where `alpha` is a tensor.
#[doc(alias = "aclnn_foreach_sub_list_inplace.h")]
pub fn aclnnForeachSubListInplace(card: &Card, x1: Const<List<InOut>>, x2: List<In>, alpha: In) -> Result<Plan> {
    two(card, x1, x2, WITH_INT32)?.plan_with_tensor(card, alpha, false, SUB_SCALED)
}

/// Plans `x1[i] *= x2[i]`.
#[doc(alias = "aclnn_foreach_mul_list_inplace.h")]
pub fn aclnnForeachMulListInplace(card: &Card, x1: Const<List<InOut>>, x2: List<In>) -> Result<Plan> {
    two(card, x1, x2, WITH_INT32)?.plan(card, |_| None, MUL)
}

/// Plans `x1[i] /= x2[i]`.
#[doc(alias = "aclnn_foreach_div_list_inplace.h")]
pub fn aclnnForeachDivListInplace(card: &Card, x1: Const<List<InOut>>, x2: List<In>) -> Result<Plan> {
    two(card, x1, x2, FLOATS)?.written_directly(card).plan(card, |_| None, DIV)
}

fn one(card: &Card, x: List<InOut>, dtypes: Dtypes) -> Result<Lists<1>> {
    validate::only_on(card, P950)?;
    let (x, out) = split(x);
    Lists::generated(card, [x], dtypes, out)
}

fn two(card: &Card, x1: List<InOut>, x2: List<In>, dtypes: Dtypes) -> Result<Lists<2>> {
    validate::only_on(card, P950)?;
    let (x1, out) = split(x1);
    Lists::generated(card, [x1, x2], dtypes, out)
}
