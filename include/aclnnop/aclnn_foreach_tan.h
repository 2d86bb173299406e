// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_TAN_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_TAN_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = tan(x[i])`.
aclnnStatus aclnnForeachTanGetWorkspaceSize(const aclTensorList *x,
                                            const aclTensorList *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnForeachTanGetWorkspaceSize` planned.
aclnnStatus aclnnForeachTan(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_TAN_H */
