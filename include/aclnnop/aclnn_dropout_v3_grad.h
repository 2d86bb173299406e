// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DROPOUT_V3_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_DROPOUT_V3_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradX = gradY * scale` where `mask` keeps an element, and `gradY * 0` elsewhere.
aclnnStatus aclnnDropoutV3GradGetWorkspaceSize(const aclTensor *gradY,
                                               const aclTensor *mask,
                                               double scale,
                                               aclTensor *gradX,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnDropoutV3GradGetWorkspaceSize` planned.
aclnnStatus aclnnDropoutV3Grad(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DROPOUT_V3_GRAD_H */
