// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INCRE_FLASH_ATTENTION_V2_H
#define ACLSIM_ACLNNOP_ACLNN_INCRE_FLASH_ATTENTION_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnIncreFlashAttentionV3` without integer keys or a block table. `pseShift` is not used.
aclnnStatus aclnnIncreFlashAttentionV2GetWorkspaceSize(const aclTensor *query,
                                                       const aclTensorList *key,
                                                       const aclTensorList *value,
                                                       const aclTensor *pseShift,
                                                       const aclTensor *attenMask,
                                                       const aclIntArray *actualSeqLengths,
                                                       const aclTensor *dequantScale1,
                                                       const aclTensor *quantScale1,
                                                       const aclTensor *dequantScale2,
                                                       const aclTensor *quantScale2,
                                                       const aclTensor *quantOffset2,
                                                       int64_t numHeads,
                                                       double scaleValue,
                                                       char *inputLayout,
                                                       int64_t numKeyValueHeads,
                                                       const aclTensor *attentionOut,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnIncreFlashAttentionV2GetWorkspaceSize` planned.
aclnnStatus aclnnIncreFlashAttentionV2(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INCRE_FLASH_ATTENTION_V2_H */
