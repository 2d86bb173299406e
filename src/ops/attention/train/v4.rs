//! The entry points of Ascend950, which can draw the dropout mask themselves.

use super::backward::{self, Call};
use super::forward;
use super::scores::{Arguments, Extras, present};
use super::sparse;
use crate::kernels::philox::Draws;
use crate::ops::prelude::*;

/// Plans `aclnnFlashAttentionScore`. With `pseType` 0 the bias is added after the scale, and without a mask dropout
/// draws from `seed` and `offset`. aclsim lacks the layout TND, `pseType` 2 and 3, the rotary parts, the sink and the
/// scales.
#[doc(alias = "aclnn_flash_attention_score.h")]
pub fn aclnnFlashAttentionScoreV4(
    card: &Card,
    query: In,
    key: In,
    value: In,
    realShiftOptional: Option<In>,
    dropMaskOptional: Option<In>,
    paddingMaskOptional: Option<In>,
    attenMaskOptional: Option<In>,
    queryRopeOptional: Option<In>,
    keyRopeOptional: Option<In>,
    dScaleQOptional: Option<In>,
    dScaleKOptional: Option<In>,
    dScaleVOptional: Option<In>,
    sinkOptional: Option<In>,
    prefixOptional: Option<Ints>,
    actualSeqQLenOptional: Option<Ints>,
    actualSeqKvLenOptional: Option<Ints>,
    qStartIdxOptional: Option<Ints>,
    kvStartIdxOptional: Option<Ints>,
    scaleValue: f64,
    keepProb: f64,
    preTokens: i64,
    nextTokens: i64,
    headNum: i64,
    inputLayout: Mut<Text>,
    innerPrecise: i64,
    sparseMode: i64,
    outDtype: i64,
    pseType: i64,
    softmaxOutLayout: Option<Mut<Text>>,
    seed: i64,
    offset: i64,
    softmaxMaxOut: Const<Out>,
    softmaxSumOut: Const<Out>,
    softmaxOutOut: Option<Const<Out>>,
    attentionOutOut: Const<Out>,
) -> Result<Plan> {
    let _unused = (paddingMaskOptional, softmaxOutOut);
    let _for_other_modes = (
        actualSeqQLenOptional,
        actualSeqKvLenOptional,
        qStartIdxOptional,
        kvStartIdxOptional,
        outDtype,
        softmaxOutLayout,
    );
    refuse_given(&[
        queryRopeOptional,
        keyRopeOptional,
        dScaleQOptional,
        dScaleKOptional,
        dScaleVOptional,
        sinkOptional,
    ])?;
    let (mask, tokens) = (present(attenMaskOptional), [preTokens, nextTokens]);
    let arguments = Arguments {
        bias: present(realShiftOptional),
        drop_mask: present(dropMaskOptional),
        sparse: sparse::Arguments { mask, prefixes: prefixOptional, mode: sparseMode, tokens },
        scale: scaleValue,
        keep: keepProb,
        precision: innerPrecise,
        extras: extras(card, &inputLayout, pseType, Draws::new(seed, offset))?,
    };
    forward::plan(
        card,
        [query, key, value],
        &inputLayout,
        headNum,
        arguments,
        [softmaxMaxOut, softmaxSumOut, attentionOutOut],
    )
}

/// Plans the gradients of `aclnnFlashAttentionScoreV4`, as `aclnnFlashAttentionScoreGrad` does, in the same modes. It
/// writes only `dqOut`, `dkOut` and `dvOut`.
#[doc(alias = "aclnn_flash_attention_score_grad.h")]
pub fn aclnnFlashAttentionScoreGradV4(
    card: &Card,
    query: In,
    keyIn: In,
    value: In,
    dy: In,
    pseShiftOptional: Option<In>,
    dropMaskOptional: Option<In>,
    paddingMaskOptional: Option<In>,
    attenMaskOptional: Option<In>,
    softmaxMaxOptional: Option<In>,
    softmaxSumOptional: Option<In>,
    softmaxInOptional: Option<In>,
    attentionInOptional: In,
    sinkInOptional: Option<In>,
    queryRopeOptional: Option<In>,
    keyRopeOptional: Option<In>,
    dScaleQOptional: Option<In>,
    dScaleKOptional: Option<In>,
    dScaleVOptional: Option<In>,
    dScaleDyOptional: Option<In>,
    dScaleOOptional: Option<In>,
    prefixOptional: Option<Ints>,
    actualSeqQLenOptional: Option<Ints>,
    actualSeqKvLenOptional: Option<Ints>,
    qStartIdxOptional: Option<Ints>,
    kvStartIdxOptional: Option<Ints>,
    scaleValue: f64,
    keepProb: f64,
    preTokens: i64,
    nextTokens: i64,
    headNum: i64,
    inputLayout: Mut<Text>,
    softmaxInLayout: Option<Mut<Text>>,
    innerPrecise: i64,
    sparseMode: i64,
    pseType: i64,
    seed: i64,
    offset: i64,
    outDtype: i64,
    dqOut: Const<Out>,
    dkOut: Const<Out>,
    dvOut: Const<Out>,
    dqRopeOut: Option<Const<Out>>,
    dkRopeOut: Option<Const<Out>>,
    dpseOut: Option<Const<Out>>,
    dsinkOut: Option<Const<Out>>,
) -> Result<Plan> {
    let _unused = (paddingMaskOptional, softmaxInOptional, dqRopeOut, dkRopeOut, dsinkOut);
    let _for_other_modes = (
        actualSeqQLenOptional,
        actualSeqKvLenOptional,
        qStartIdxOptional,
        kvStartIdxOptional,
        outDtype,
        softmaxInLayout,
    );
    refuse_given(&[sinkInOptional, queryRopeOptional, keyRopeOptional])?;
    refuse_given(&[dScaleQOptional, dScaleKOptional, dScaleVOptional, dScaleDyOptional, dScaleOOptional])?;
    let (mask, tokens) = (present(attenMaskOptional), [preTokens, nextTokens]);
    let arguments = Arguments {
        bias: present(pseShiftOptional),
        drop_mask: present(dropMaskOptional),
        sparse: sparse::Arguments { mask, prefixes: prefixOptional, mode: sparseMode, tokens },
        scale: scaleValue,
        keep: keepProb,
        precision: innerPrecise,
        extras: extras(card, &inputLayout, pseType, Draws::new(seed, offset))?,
    };
    let call = Call {
        inputs: [query, keyIn, value, dy, attentionInOptional],
        statistics: [softmaxMaxOptional, softmaxSumOptional],
        outputs: [dqOut, dkOut, dvOut],
        d_bias: dpseOut,
    };
    backward::plan(card, call, &inputLayout, headNum, arguments)
}

fn refuse_given(tensors: &[Option<In>]) -> Result<()> {
    let given = tensors.iter().flatten().find(|tensor| tensor.rank() > 0 && !tensor.is_empty());
    given.map_or(Ok(()), |tensor| Err(validate::left_out(&format!("attention with {}", tensor.name))))
}

fn extras(card: &Card, layout: &str, bias_kind: i64, draws: Draws) -> Result<Extras> {
    validate::listed_for(card, P950);
    if layout == "TND" {
        return Err(validate::left_out("attention for training with the inputLayout TND"));
    }
    if matches!(bias_kind, 2 | 3) {
        return Err(validate::left_out(&format!("the bias that pseType {bias_kind} makes from slopes")));
    }
    validate::within("pseType", bias_kind, 0..=3).map_err(validate::in_planning)?;
    Ok(Extras { scales_before_bias: bias_kind == 0, draws: card.is(P950).then_some(draws) })
}
