//! The entry points for prompts.

use super::fused::{self, Arguments};
use super::packed;
use super::shape::Branch;
use crate::ops::prelude::*;

/// Plans `aclnnPromptFlashAttentionV2` without quantisation, in sparse mode 0.
pub fn aclnnPromptFlashAttention(
    card: &Card,
    query: In,
    key: In,
    value: In,
    #[expect(unused_variables, reason = "the card ignores it")] pseShift: Option<In>,
    attenMask: Option<In>,
    actualSeqLengths: Option<Ints>,
    numHeads: i64,
    scaleValue: f64,
    preTokens: i64,
    nextTokens: i64,
    inputLayout: Mut<Text>,
    numKeyValueHeads: i64,
    attentionOut: Const<Out>,
) -> Result<Plan> {
    aclnnPromptFlashAttentionV3(
        card,
        query,
        key,
        value,
        None,
        attenMask,
        actualSeqLengths,
        None,
        None,
        None,
        None,
        None,
        None,
        numHeads,
        scaleValue,
        preTokens,
        nextTokens,
        inputLayout,
        numKeyValueHeads,
        0,
        1,
        attentionOut,
    )
}

/// Plans `aclnnPromptFlashAttentionV3` with `innerPrecise` 1. `pseShift` is not used.
pub fn aclnnPromptFlashAttentionV2(
    card: &Card,
    query: In,
    key: In,
    value: In,
    #[expect(unused_variables, reason = "the card ignores it")] pseShift: Option<In>,
    attenMask: Option<In>,
    actualSeqLengths: Option<Ints>,
    actualSeqLengthsKv: Option<Ints>,
    deqScale1: Option<In>,
    quantScale1: Option<In>,
    deqScale2: Option<In>,
    quantScale2: Option<In>,
    quantOffset2: Option<In>,
    numHeads: i64,
    scaleValue: f64,
    preTokens: i64,
    nextTokens: i64,
    inputLayout: Mut<Text>,
    numKeyValueHeads: i64,
    sparseMode: i64,
    attentionOut: Const<Out>,
) -> Result<Plan> {
    aclnnPromptFlashAttentionV3(
        card,
        query,
        key,
        value,
        None,
        attenMask,
        actualSeqLengths,
        actualSeqLengthsKv,
        deqScale1,
        quantScale1,
        deqScale2,
        quantScale2,
        quantOffset2,
        numHeads,
        scaleValue,
        preTokens,
        nextTokens,
        inputLayout,
        numKeyValueHeads,
        sparseMode,
        1,
        attentionOut,
    )
}

/// Plans `aclnnFusedInferAttentionScore` by the rules for a prompt, even for one query.
pub fn aclnnPromptFlashAttentionV3(
    card: &Card,
    query: In,
    key: In,
    value: In,
    pseShift: Option<In>,
    attenMask: Option<In>,
    actualSeqLengths: Option<Ints>,
    actualSeqLengthsKv: Option<Ints>,
    deqScale1: Option<In>,
    quantScale1: Option<In>,
    deqScale2: Option<In>,
    quantScale2: Option<In>,
    quantOffset2: Option<In>,
    numHeads: i64,
    scaleValue: f64,
    preTokens: i64,
    nextTokens: i64,
    inputLayout: Mut<Text>,
    numKeyValueHeads: i64,
    sparseMode: i64,
    innerPrecise: i64,
    attentionOut: Const<Out>,
) -> Result<Plan> {
    let arguments = Arguments {
        branch: Branch::Prompt,
        lists: [vec![key], vec![value]],
        bias: pseShift,
        mask: attenMask,
        lengths: [actualSeqLengths, actualSeqLengthsKv],
        for_integer_query: [deqScale1, quantScale1, deqScale2],
        out_factors: [quantScale2, quantOffset2],
        heads: [numHeads, numKeyValueHeads],
        scale: scaleValue,
        tokens: [preTokens, nextTokens],
        layout: inputLayout.value,
        sparse_mode: sparseMode,
        precision: innerPrecise,
        ..Arguments::default()
    };
    if arguments.layout == "TND" {
        return packed::plan(card, query, arguments, [None, None, None], attentionOut);
    }
    fused::plan(card, query, arguments, attentionOut)
}
