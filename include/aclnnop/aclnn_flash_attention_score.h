// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FLASH_ATTENTION_SCORE_H
#define ACLSIM_ACLNNOP_ACLNN_FLASH_ATTENTION_SCORE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `attentionOutOut = dropout(softmax(scaleValue * (query @ key^T + realShift))) @ value` over the keys that each
// query may see, with each softmax's maximum and sum for the gradient. `paddingMaskOptional` and `softmaxOutOut` are
// not used.
aclnnStatus aclnnFlashAttentionScoreGetWorkspaceSize(const aclTensor *query,
                                                     const aclTensor *key,
                                                     const aclTensor *value,
                                                     const aclTensor *realShiftOptional,
                                                     const aclTensor *dropMaskOptional,
                                                     const aclTensor *paddingMaskOptional,
                                                     const aclTensor *attenMaskOptional,
                                                     const aclIntArray *prefixOptional,
                                                     double scaleValue,
                                                     double keepProb,
                                                     int64_t preTokens,
                                                     int64_t nextTokens,
                                                     int64_t headNum,
                                                     char *inputLayout,
                                                     int64_t innerPrecise,
                                                     int64_t sparseMode,
                                                     const aclTensor *softmaxMaxOut,
                                                     const aclTensor *softmaxSumOut,
                                                     const aclTensor *softmaxOutOut,
                                                     const aclTensor *attentionOutOut,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnFlashAttentionScoreGetWorkspaceSize` planned.
aclnnStatus aclnnFlashAttentionScore(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

// Plans `aclnnFlashAttentionScore`. With `pseType` 0 the bias is added after the scale, and without a mask dropout
// draws from `seed` and `offset`. aclsim lacks the layout TND, `pseType` 2 and 3, the rotary parts, the sink and the
// scales.
aclnnStatus aclnnFlashAttentionScoreV4GetWorkspaceSize(const aclTensor *query,
                                                       const aclTensor *key,
                                                       const aclTensor *value,
                                                       const aclTensor *realShiftOptional,
                                                       const aclTensor *dropMaskOptional,
                                                       const aclTensor *paddingMaskOptional,
                                                       const aclTensor *attenMaskOptional,
                                                       const aclTensor *queryRopeOptional,
                                                       const aclTensor *keyRopeOptional,
                                                       const aclTensor *dScaleQOptional,
                                                       const aclTensor *dScaleKOptional,
                                                       const aclTensor *dScaleVOptional,
                                                       const aclTensor *sinkOptional,
                                                       const aclIntArray *prefixOptional,
                                                       const aclIntArray *actualSeqQLenOptional,
                                                       const aclIntArray *actualSeqKvLenOptional,
                                                       const aclIntArray *qStartIdxOptional,
                                                       const aclIntArray *kvStartIdxOptional,
                                                       double scaleValue,
                                                       double keepProb,
                                                       int64_t preTokens,
                                                       int64_t nextTokens,
                                                       int64_t headNum,
                                                       char *inputLayout,
                                                       int64_t innerPrecise,
                                                       int64_t sparseMode,
                                                       int64_t outDtype,
                                                       int64_t pseType,
                                                       char *softmaxOutLayout,
                                                       int64_t seed,
                                                       int64_t offset,
                                                       const aclTensor *softmaxMaxOut,
                                                       const aclTensor *softmaxSumOut,
                                                       const aclTensor *softmaxOutOut,
                                                       const aclTensor *attentionOutOut,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnFlashAttentionScoreV4GetWorkspaceSize` planned.
aclnnStatus aclnnFlashAttentionScoreV4(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FLASH_ATTENTION_SCORE_H */
