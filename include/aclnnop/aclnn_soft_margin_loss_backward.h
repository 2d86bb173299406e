// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SOFT_MARGIN_LOSS_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_SOFT_MARGIN_LOSS_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the gradient of `aclnnSoftMarginLoss` by `self`.
aclnnStatus aclnnSoftMarginLossBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                        const aclTensor *self,
                                                        const aclTensor *target,
                                                        int64_t reduction,
                                                        aclTensor *out,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnSoftMarginLossBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnSoftMarginLossBackward(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SOFT_MARGIN_LOSS_BACKWARD_H */
