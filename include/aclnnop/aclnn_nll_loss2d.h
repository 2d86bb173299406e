// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_NLL_LOSS2D_H
#define ACLSIM_ACLNNOP_ACLNN_NLL_LOSS2D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnNLLLoss` for a `self` of shape [N, C, H, W] and a `target` of shape [N, H, W].
aclnnStatus aclnnNLLLoss2dGetWorkspaceSize(const aclTensor *self,
                                           const aclTensor *target,
                                           const aclTensor *weight,
                                           int64_t reduction,
                                           int64_t ignoreIndex,
                                           aclTensor *out,
                                           aclTensor *totalWeightOut,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnNLLLoss2dGetWorkspaceSize` planned.
aclnnStatus aclnnNLLLoss2d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_NLL_LOSS2D_H */
