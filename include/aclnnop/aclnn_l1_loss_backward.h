// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_L1_LOSS_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_L1_LOSS_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput = sign(self - target) * gradOutput`, divided for `reduction` 1 by its number of elements.
aclnnStatus aclnnL1LossBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                const aclTensor *self,
                                                const aclTensor *target,
                                                int64_t reduction,
                                                aclTensor *gradInput,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnL1LossBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnL1LossBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_L1_LOSS_BACKWARD_H */
