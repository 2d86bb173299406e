// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_V4_H
#define ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_V4_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnFusedInferAttentionScoreV3`. `learnableSinkOptional` has for each head a score that takes part in the
// softmax and has no value.
aclnnStatus aclnnFusedInferAttentionScoreV4GetWorkspaceSize(const aclTensor *query,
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
                                                            const aclTensor *dequantScaleQueryOptional,
                                                            const aclTensor *learnableSinkOptional,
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
                                                            int64_t queryQuantMode,
                                                            const aclTensor *attentionOut,
                                                            const aclTensor *softmaxLse,
                                                            uint64_t *workspaceSize,
                                                            aclOpExecutor **executor);

// Queues the work that `aclnnFusedInferAttentionScoreV4GetWorkspaceSize` planned.
aclnnStatus aclnnFusedInferAttentionScoreV4(void *workspace,
                                            uint64_t workspaceSize,
                                            aclOpExecutor *executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FUSED_INFER_ATTENTION_SCORE_V4_H */
