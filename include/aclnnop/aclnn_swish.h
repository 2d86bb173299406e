// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SWISH_H
#define ACLSIM_ACLNNOP_ACLNN_SWISH_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self * sigmoid(betaOptional * self)`. A null `betaOptional` means 1.
aclnnStatus aclnnSwishGetWorkspaceSize(const aclTensor *self,
                                       const aclScalar *betaOptional,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnSwishGetWorkspaceSize` planned.
aclnnStatus aclnnSwish(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SWISH_H */
