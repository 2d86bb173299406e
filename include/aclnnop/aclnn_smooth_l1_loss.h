// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_H
#define ACLSIM_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `result = d < beta ? d^2 / (2 * beta) : d - beta / 2`, where `d = |self - target|`, or for `reduction` 1 their
// mean and for 2 their sum.
aclnnStatus aclnnSmoothL1LossGetWorkspaceSize(const aclTensor *self,
                                              const aclTensor *target,
                                              int64_t reduction,
                                              float beta,
                                              aclTensor *result,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnSmoothL1LossGetWorkspaceSize` planned.
aclnnStatus aclnnSmoothL1Loss(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_H */
