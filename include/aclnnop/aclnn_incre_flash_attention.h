// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INCRE_FLASH_ATTENTION_H
#define ACLSIM_ACLNNOP_ACLNN_INCRE_FLASH_ATTENTION_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnIncreFlashAttentionV2` without quantisation.
aclnnStatus aclnnIncreFlashAttentionGetWorkspaceSize(const aclTensor *query,
                                                     const aclTensorList *key,
                                                     const aclTensorList *value,
                                                     const aclTensor *pseShift,
                                                     const aclTensor *attenMask,
                                                     const aclIntArray *actualSeqLengths,
                                                     int64_t numHeads,
                                                     double scaleValue,
                                                     char *inputLayout,
                                                     int64_t numKeyValueHeads,
                                                     const aclTensor *attentionOut,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnIncreFlashAttentionGetWorkspaceSize` planned.
aclnnStatus aclnnIncreFlashAttention(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INCRE_FLASH_ATTENTION_H */
