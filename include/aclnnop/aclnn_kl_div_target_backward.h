// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_KL_DIV_TARGET_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_KL_DIV_TARGET_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradTarget` = the gradient of `aclnnKlDiv` by `target`, summed where that was broadcast.
aclnnStatus aclnnKlDivTargetBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                     const aclTensor *self,
                                                     const aclTensor *target,
                                                     int64_t reduction,
                                                     bool logTarget,
                                                     aclTensor *gradTarget,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnKlDivTargetBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnKlDivTargetBackward(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_KL_DIV_TARGET_BACKWARD_H */
