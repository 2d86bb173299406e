//! The entry points.

use super::call::{Call, Division, NO_SPLIT, SPLIT_ROWS};
use crate::ops::prelude::*;

/// Plans `aclnnGroupedMatmulV2` with a tensor of `weight` for each group, and rows divided if `x` or `y` is one tensor.
pub fn aclnnGroupedMatmul(
    card: &Card,
    x: List<In>,
    weight: List<In>,
    biasOptional: Option<List<Option<In>>>,
    scaleOptional: Option<List<Option<In>>>,
    offsetOptional: Option<List<Option<In>>>,
    antiquantScaleOptional: Option<List<Option<In>>>,
    antiquantOffsetOptional: Option<List<Option<In>>>,
    groupListOptional: Option<Ints>,
    splitItem: i64,
    y: Const<List<Out>>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P910 | P310B)?;
    let is_split = weight.len() != 1 && (x.len() == 1 || y.len() == 1);
    let call = Call::new(
        x,
        weight,
        [biasOptional, scaleOptional, offsetOptional, antiquantScaleOptional, antiquantOffsetOptional],
        y,
        if is_split { SPLIT_ROWS } else { NO_SPLIT },
        splitItem,
    )?;
    validate::of_type(&call.x[0], &[ACL_FLOAT16, ACL_BF16, ACL_INT8])?;
    call.plan(card, Division::Host { ends: groupListOptional, is_first_version: true })
}

/// Plans `aclnnGroupedMatmulV3` with the ends of the groups on the host.
pub fn aclnnGroupedMatmulV2(
    card: &Card,
    x: List<In>,
    weight: List<In>,
    biasOptional: Option<List<Option<In>>>,
    scaleOptional: Option<List<Option<In>>>,
    offsetOptional: Option<List<Option<In>>>,
    antiquantScaleOptional: Option<List<Option<In>>>,
    antiquantOffsetOptional: Option<List<Option<In>>>,
    groupListOptional: Option<Ints>,
    splitItem: i64,
    groupType: i64,
    y: Const<List<Out>>,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P910 | P310B)?;
    Call::new(
        x,
        weight,
        [biasOptional, scaleOptional, offsetOptional, antiquantScaleOptional, antiquantOffsetOptional],
        y,
        groupType,
        splitItem,
    )?
    .plan(card, Division::Host { ends: groupListOptional, is_first_version: false })
}

/// Plans `y = x @ weight + bias` for each group. `groupType` says that the groups are separate tensors (-1), or divide
/// the rows of `x` (0) or the summed axis (2); `groupListOptional` has their ends. INT8 factors are followed by
/// `scale`, and an integer weight alone stands for `(weight + antiquantOffset) * antiquantScale`.
pub fn aclnnGroupedMatmulV3(
    card: &Card,
    x: List<In>,
    weight: List<In>,
    biasOptional: Option<List<Option<In>>>,
    scaleOptional: Option<List<Option<In>>>,
    offsetOptional: Option<List<Option<In>>>,
    antiquantScaleOptional: Option<List<Option<In>>>,
    antiquantOffsetOptional: Option<List<Option<In>>>,
    groupListOptional: Option<In>,
    splitItem: i64,
    groupType: i64,
    y: Const<List<Out>>,
) -> Result<Plan> {
    Call::new(
        x,
        weight,
        [biasOptional, scaleOptional, offsetOptional, antiquantScaleOptional, antiquantOffsetOptional],
        y,
        groupType,
        splitItem,
    )?
    .plan(card, Division::Device { list: groupListOptional, kind: 0 })
}

/// Plans `aclnnGroupedMatmulV3` with scales for the rows. `groupListType` 1 lists counts, and 2 pairs of a group and
/// its count. `actType` applies ReLU (1), GELU by tanh (2), the fast GELU (4) or SiLU (5) to a scaled product.
pub fn aclnnGroupedMatmulV4(
    card: &Card,
    x: List<In>,
    weight: List<In>,
    biasOptional: Option<List<Option<In>>>,
    scaleOptional: Option<List<Option<In>>>,
    offsetOptional: Option<List<Option<In>>>,
    antiquantScaleOptional: Option<List<Option<In>>>,
    antiquantOffsetOptional: Option<List<Option<In>>>,
    perTokenScaleOptional: Option<List<Option<In>>>,
    groupListOptional: Option<In>,
    activationInputOptional: Option<List<Option<In>>>,
    activationQuantScaleOptional: Option<List<Option<In>>>,
    activationQuantOffsetOptional: Option<List<Option<In>>>,
    splitItem: i64,
    groupType: i64,
    groupListType: i64,
    actType: i64,
    out: List<Out>,
    activationFeatureOutOptional: Option<List<Option<Out>>>,
    dynQuantScaleOutOptional: Option<List<Option<Out>>>,
) -> Result<Plan> {
    aclnnGroupedMatmulV5(
        card,
        x,
        weight,
        biasOptional,
        scaleOptional,
        offsetOptional,
        antiquantScaleOptional,
        antiquantOffsetOptional,
        perTokenScaleOptional,
        groupListOptional,
        activationInputOptional,
        activationQuantScaleOptional,
        activationQuantOffsetOptional,
        splitItem,
        groupType,
        groupListType,
        actType,
        None,
        out,
        activationFeatureOutOptional,
        dynQuantScaleOutOptional,
    )
}

/// Plans `aclnnGroupedMatmulV4`. `tuningConfigOptional` changes no result.
pub fn aclnnGroupedMatmulV5(
    card: &Card,
    x: List<In>,
    weight: List<In>,
    biasOptional: Option<List<Option<In>>>,
    scaleOptional: Option<List<Option<In>>>,
    offsetOptional: Option<List<Option<In>>>,
    antiquantScaleOptional: Option<List<Option<In>>>,
    antiquantOffsetOptional: Option<List<Option<In>>>,
    perTokenScaleOptional: Option<List<Option<In>>>,
    groupListOptional: Option<In>,
    activationInputOptional: Option<List<Option<In>>>,
    activationQuantScaleOptional: Option<List<Option<In>>>,
    activationQuantOffsetOptional: Option<List<Option<In>>>,
    splitItem: i64,
    groupType: i64,
    groupListType: i64,
    actType: i64,
    tuningConfigOptional: Option<Mut<Ints>>,
    out: List<Out>,
    activationFeatureOutOptional: Option<List<Option<Out>>>,
    dynQuantScaleOutOptional: Option<List<Option<Out>>>,
) -> Result<Plan> {
    let reserved = [activationInputOptional, activationQuantScaleOptional, activationQuantOffsetOptional];
    let call = Call::new(
        x,
        weight,
        [biasOptional, scaleOptional, offsetOptional, antiquantScaleOptional, antiquantOffsetOptional],
        out,
        groupType,
        splitItem,
    )?;
    let call = call.extended(
        perTokenScaleOptional,
        actType,
        tuningConfigOptional,
        reserved,
        [activationFeatureOutOptional, dynQuantScaleOutOptional],
    )?;
    call.plan(card, Division::Device { list: groupListOptional, kind: groupListType })
}

/// Plans `aclnnGroupedMatmulV5` for weights that are stored in FRACTAL_NZ.
pub fn aclnnGroupedMatmulWeightNz(
    card: &Card,
    x: List<In>,
    weight: List<In>,
    biasOptional: Option<List<Option<In>>>,
    scaleOptional: Option<List<Option<In>>>,
    offsetOptional: Option<List<Option<In>>>,
    antiquantScaleOptional: Option<List<Option<In>>>,
    antiquantOffsetOptional: Option<List<Option<In>>>,
    perTokenScaleOptional: Option<List<Option<In>>>,
    groupListOptional: Option<In>,
    activationInputOptional: Option<List<Option<In>>>,
    activationQuantScaleOptional: Option<List<Option<In>>>,
    activationQuantOffsetOptional: Option<List<Option<In>>>,
    splitItem: i64,
    groupType: i64,
    groupListType: i64,
    actType: i64,
    tuningConfigOptional: Option<Mut<Ints>>,
    #[expect(unused_variables, reason = "the card ignores it")] quantGroupSize: i64,
    out: List<Out>,
    activationFeatureOutOptional: Option<List<Option<Out>>>,
    dynQuantScaleOutOptional: Option<List<Option<Out>>>,
) -> Result<Plan> {
    let reserved = [activationInputOptional, activationQuantScaleOptional, activationQuantOffsetOptional];
    let call = Call::new(
        x,
        weight,
        [biasOptional, scaleOptional, offsetOptional, antiquantScaleOptional, antiquantOffsetOptional],
        out,
        groupType,
        splitItem,
    )?;
    let call = call.extended(
        perTokenScaleOptional,
        actType,
        tuningConfigOptional,
        reserved,
        [activationFeatureOutOptional, dynQuantScaleOutOptional],
    )?;
    call.tiled()?.plan(card, Division::Device { list: groupListOptional, kind: groupListType })
}
