// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_H
#define ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnFusedInferAttentionScoreV2` without separate factors for keys and values, or a shared prefix.
aclnnStatus aclnnFusedInferAttentionScoreGetWorkspaceSize(const aclTensor *query,
                                                          const aclTensorList *key,
                                                          const aclTensorList *value,
                                                          const aclTensor *pseShift,
                                                          const aclTensor *attenMask,
                                                          const aclIntArray *actualSeqLengths,
                                                          const aclIntArray *actualSeqLengthsKv,
                                                          const aclTensor *deqScale1,
                                                          const aclTensor *quantScale1,
                                                          const aclTensor *deqScale2,
                                                          const aclTensor *quantScale2,
                                                          const aclTensor *quantOffset2,
                                                          const aclTensor *antiquantScale,
                                                          const aclTensor *antiquantOffset,
                                                          const aclTensor *blockTable,
                                                          const aclTensor *queryPaddingSize,
                                                          const aclTensor *kvPaddingSize,
                                                          int64_t numHeads,
                                                          double scaleValue,
                                                          int64_t preTokens,
                                                          int64_t nextTokens,
                                                          char *inputLayout,
                                                          int64_t numKeyValueHeads,
                                                          int64_t sparseMode,
                                                          int64_t innerPrecise,
                                                          int64_t blockSize,
                                                          int64_t antiquantMode,
                                                          bool softmaxLseFlag,
                                                          const aclTensor *attentionOut,
                                                          const aclTensor *softmaxLse,
                                                          uint64_t *workspaceSize,
                                                          aclOpExecutor **executor);

// Queues the work that `aclnnFusedInferAttentionScoreGetWorkspaceSize` planned.
aclnnStatus aclnnFusedInferAttentionScore(void *workspace,
                                          uint64_t workspaceSize,
                                          aclOpExecutor *executor,
                                          aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_H */
