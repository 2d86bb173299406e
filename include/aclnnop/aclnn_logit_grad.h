// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LOGIT_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_LOGIT_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = dy / (x * (1 - x))`. It is 0 outside `[eps, 1 - eps]`, or for a negative `eps` NaN outside `[0, 1]`.
aclnnStatus aclnnLogitGradGetWorkspaceSize(const aclTensor *x,
                                           const aclTensor *dy,
                                           double eps,
                                           const aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnLogitGradGetWorkspaceSize` planned.
aclnnStatus aclnnLogitGrad(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LOGIT_GRAD_H */
