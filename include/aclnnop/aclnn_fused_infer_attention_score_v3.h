// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_V3_H
#define ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnFusedInferAttentionScoreV2`, also for sequences that follow each other on one axis, such as in TND. The
// product of `queryRopeOptional` and `keyRopeOptional` is added to that of the query and the keys.
aclnnStatus aclnnFusedInferAttentionScoreV3GetWorkspaceSize(const aclTensor *query,
                                                            const aclTensorList *key,
                                                            const aclTensorList *value,
                                                            const aclTensor *pseShiftOptional,
                                                            const aclTensor *attenMaskOptional,
                                                            const aclIntArray *actualSeqLengthsOptional,
                                                            const aclIntArray *actualSeqLengthsKvOptional,
                                                            const aclTensor *deqScale1Optional,
                                                            const aclTensor *quantScale1Optional,
                                                            const aclTensor *deqScale2Optional,
                                                            const aclTensor *quantScale2Optional,
                                                            const aclTensor *quantOffset2Optional,
                                                            const aclTensor *antiquantScaleOptional,
                                                            const aclTensor *antiquantOffsetOptional,
                                                            const aclTensor *blockTableOptional,
                                                            const aclTensor *queryPaddingSizeOptional,
                                                            const aclTensor *kvPaddingSizeOptional,
                                                            const aclTensor *keyAntiquantScaleOptional,
                                                            const aclTensor *keyAntiquantOffsetOptional,
                                                            const aclTensor *valueAntiquantScaleOptional,
                                                            const aclTensor *valueAntiquantOffsetOptional,
                                                            const aclTensor *keySharedPrefixOptional,
                                                            const aclTensor *valueSharedPrefixOptional,
                                                            const aclIntArray *actualSharedPrefixLenOptional,
                                                            const aclTensor *queryRopeOptional,
                                                            const aclTensor *keyRopeOptional,
                                                            const aclTensor *keyRopeAntiquantScaleOptional,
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
                                                            int64_t keyAntiquantMode,
                                                            int64_t valueAntiquantMode,
                                                            const aclTensor *attentionOut,
                                                            const aclTensor *softmaxLse,
                                                            uint64_t *workspaceSize,
                                                            aclOpExecutor **executor);

// Queues the work that `aclnnFusedInferAttentionScoreV3GetWorkspaceSize` planned.
aclnnStatus aclnnFusedInferAttentionScoreV3(void *workspace,
                                            uint64_t workspaceSize,
                                            aclOpExecutor *executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_V3_H */
