// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DROPOUT_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_DROPOUT_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = gradOutput * scale` where `mask` keeps an element, and 0 elsewhere.
aclnnStatus aclnnDropoutBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                 const aclTensor *mask,
                                                 double scale,
                                                 aclTensor *out,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnDropoutBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnDropoutBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DROPOUT_BACKWARD_H */
