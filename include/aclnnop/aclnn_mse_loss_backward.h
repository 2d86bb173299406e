// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MSE_LOSS_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_MSE_LOSS_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = 2 * (self - target) * gradOutput`, divided for `reduction` 1 by the number of elements of `self`.
aclnnStatus aclnnMseLossBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                 const aclTensor *self,
                                                 const aclTensor *target,
                                                 int64_t reduction,
                                                 aclTensor *out,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnMseLossBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnMseLossBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MSE_LOSS_BACKWARD_H */
