// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_NLL_LOSS2D_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_NLL_LOSS2D_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the gradient of `aclnnNLLLoss2d` by `self`. `totalWeight` is read only for `reduction` 1.
aclnnStatus aclnnNLLLoss2dBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                   const aclTensor *self,
                                                   const aclTensor *target,
                                                   const aclTensor *weight,
                                                   int64_t reduction,
                                                   int64_t ignoreIndex,
                                                   aclTensor *totalWeight,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnNLLLoss2dBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnNLLLoss2dBackward(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_NLL_LOSS2D_BACKWARD_H */
