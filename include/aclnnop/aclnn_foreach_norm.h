// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i]` = the norm of `x[i]` of the order `scalar`: 1, 2 or, on Ascend950, infinity. Any other order counts
// as 1 if that is its whole part, and else as 2.
aclnnStatus aclnnForeachNormGetWorkspaceSize(const aclTensorList *x,
                                             const aclScalar *scalar,
                                             const aclTensorList *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnForeachNormGetWorkspaceSize` planned.
aclnnStatus aclnnForeachNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_NORM_H */
