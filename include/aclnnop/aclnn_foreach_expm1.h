// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_EXPM1_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_EXPM1_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = exp(x[i]) - 1`. Integer results are rounded, and saturate.
aclnnStatus aclnnForeachExpm1GetWorkspaceSize(const aclTensorList *x,
                                              const aclTensorList *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnForeachExpm1GetWorkspaceSize` planned.
aclnnStatus aclnnForeachExpm1(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_EXPM1_H */
