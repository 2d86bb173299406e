// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_PROMPT_FLASH_ATTENTION_H
#define ACLSIM_ACLNNOP_ACLNN_PROMPT_FLASH_ATTENTION_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnPromptFlashAttentionV2` without quantisation, in sparse mode 0.
aclnnStatus aclnnPromptFlashAttentionGetWorkspaceSize(const aclTensor *query,
                                                      const aclTensor *key,
                                                      const aclTensor *value,
                                                      const aclTensor *pseShift,
                                                      const aclTensor *attenMask,
                                                      const aclIntArray *actualSeqLengths,
                                                      int64_t numHeads,
                                                      double scaleValue,
                                                      int64_t preTokens,
                                                      int64_t nextTokens,
                                                      char *inputLayout,
                                                      int64_t numKeyValueHeads,
                                                      const aclTensor *attentionOut,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnPromptFlashAttentionGetWorkspaceSize` planned.
aclnnStatus aclnnPromptFlashAttention(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_PROMPT_FLASH_ATTENTION_H */
