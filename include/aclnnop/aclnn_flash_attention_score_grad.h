// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FLASH_ATTENTION_SCORE_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_FLASH_ATTENTION_SCORE_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnFlashAttentionScore` for its query, keys and values, given `dy` for its result.
// `paddingMaskOptional` and `softmaxInOptional` are not used, and `dpseOut` is not written.
aclnnStatus aclnnFlashAttentionScoreGradGetWorkspaceSize(const aclTensor *query,
                                                         const aclTensor *keyIn,
                                                         const aclTensor *value,
                                                         const aclTensor *dy,
                                                         const aclTensor *pseShiftOptional,
                                                         const aclTensor *dropMaskOptional,
                                                         const aclTensor *paddingMaskOptional,
                                                         const aclTensor *attenMaskOptional,
                                                         const aclTensor *softmaxMaxOptional,
                                                         const aclTensor *softmaxSumOptional,
                                                         const aclTensor *softmaxInOptional,
                                                         const aclTensor *attentionInOptional,
                                                         const aclIntArray *prefixOptional,
                                                         double scaleValue,
                                                         double keepProb,
                                                         int64_t preTokens,
                                                         int64_t nextTokens,
                                                         int64_t headNum,
                                                         char *inputLayout,
                                                         int64_t innerPrecise,
                                                         int64_t sparseMode,
                                                         const aclTensor *dqOut,
                                                         const aclTensor *dkOut,
                                                         const aclTensor *dvOut,
                                                         const aclTensor *dpseOut,
                                                         uint64_t *workspaceSize,
                                                         aclOpExecutor **executor);

// Queues the work that `aclnnFlashAttentionScoreGradGetWorkspaceSize` planned.
aclnnStatus aclnnFlashAttentionScoreGrad(void *workspace,
                                         uint64_t workspaceSize,
                                         aclOpExecutor *executor,
                                         aclrtStream stream);

// Plans the gradients of `aclnnFlashAttentionScoreV4`, as `aclnnFlashAttentionScoreGrad` does, in the same modes. It
// writes only `dqOut`, `dkOut` and `dvOut`.
aclnnStatus aclnnFlashAttentionScoreGradV4GetWorkspaceSize(const aclTensor *query,
                                                           const aclTensor *keyIn,
                                                           const aclTensor *value,
                                                           const aclTensor *dy,
                                                           const aclTensor *pseShiftOptional,
                                                           const aclTensor *dropMaskOptional,
                                                           const aclTensor *paddingMaskOptional,
                                                           const aclTensor *attenMaskOptional,
                                                           const aclTensor *softmaxMaxOptional,
                                                           const aclTensor *softmaxSumOptional,
                                                           const aclTensor *softmaxInOptional,
                                                           const aclTensor *attentionInOptional,
                                                           const aclTensor *sinkInOptional,
                                                           const aclTensor *queryRopeOptional,
                                                           const aclTensor *keyRopeOptional,
                                                           const aclTensor *dScaleQOptional,
                                                           const aclTensor *dScaleKOptional,
                                                           const aclTensor *dScaleVOptional,
                                                           const aclTensor *dScaleDyOptional,
                                                           const aclTensor *dScaleOOptional,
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
                                                           char *softmaxInLayout,
                                                           int64_t innerPrecise,
                                                           int64_t sparseMode,
                                                           int64_t pseType,
                                                           int64_t seed,
                                                           int64_t offset,
                                                           int64_t outDtype,
                                                           const aclTensor *dqOut,
                                                           const aclTensor *dkOut,
                                                           const aclTensor *dvOut,
                                                           const aclTensor *dqRopeOut,
                                                           const aclTensor *dkRopeOut,
                                                           const aclTensor *dpseOut,
                                                           const aclTensor *dsinkOut,
                                                           uint64_t *workspaceSize,
                                                           aclOpExecutor **executor);

// Queues the work that `aclnnFlashAttentionScoreGradV4GetWorkspaceSize` planned.
aclnnStatus aclnnFlashAttentionScoreGradV4(void *workspace,
                                           uint64_t workspaceSize,
                                           aclOpExecutor *executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FLASH_ATTENTION_SCORE_GRAD_H */
