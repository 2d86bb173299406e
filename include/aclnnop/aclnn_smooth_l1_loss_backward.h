// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = the gradient of `aclnnSmoothL1Loss` by `self`.
aclnnStatus aclnnSmoothL1LossBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                      const aclTensor *self,
                                                      const aclTensor *target,
                                                      int64_t reduction,
                                                      float beta,
                                                      aclTensor *gradInput,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnSmoothL1LossBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnSmoothL1LossBackward(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SMOOTH_L1_LOSS_BACKWARD_H */
