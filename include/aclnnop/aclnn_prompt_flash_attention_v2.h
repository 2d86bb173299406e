// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_PROMPT_FLASH_ATTENTION_V2_H
#define ACLSIM_ACLNNOP_ACLNN_PROMPT_FLASH_ATTENTION_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnPromptFlashAttentionV3` with `innerPrecise` 1. `pseShift` is not used.
aclnnStatus aclnnPromptFlashAttentionV2GetWorkspaceSize(const aclTensor *query,
                                                        const aclTensor *key,
                                                        const aclTensor *value,
                                                        const aclTensor *pseShift,
                                                        const aclTensor *attenMask,
                                                        const aclIntArray *actualSeqLengths,
                                                        const aclIntArray *actualSeqLengthsKv,
                                                        const aclTensor *deqScale1,
                                                        const aclTensor *quantScale1,
                                                        const aclTensor *deqScale2,
                                                        const aclTensor *quantScale2,
                                                        const aclTensor *quantOffset2,
                                                        int64_t numHeads,
                                                        double scaleValue,
                                                        int64_t preTokens,
                                                        int64_t nextTokens,
                                                        char *inputLayout,
                                                        int64_t numKeyValueHeads,
                                                        int64_t sparseMode,
                                                        const aclTensor *attentionOut,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnPromptFlashAttentionV2GetWorkspaceSize` planned.
aclnnStatus aclnnPromptFlashAttentionV2(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_PROMPT_FLASH_ATTENTION_V2_H */
