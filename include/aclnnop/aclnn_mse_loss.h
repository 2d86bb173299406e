// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MSE_LOSS_H
#define ACLSIM_ACLNNOP_ACLNN_MSE_LOSS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = (self - target)^2`, or for `reduction` 1 their mean and for 2 their sum.
aclnnStatus aclnnMseLossGetWorkspaceSize(const aclTensor *self,
                                         const aclTensor *target,
                                         int64_t reduction,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnMseLossGetWorkspaceSize` planned.
aclnnStatus aclnnMseLoss(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MSE_LOSS_H */
