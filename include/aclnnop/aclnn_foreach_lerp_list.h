// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_LERP_LIST_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_LERP_LIST_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = x1[i] + weight[i] * (x2[i] - x1[i])`.
aclnnStatus aclnnForeachLerpListGetWorkspaceSize(const aclTensorList *x1,
                                                 const aclTensorList *x2,
                                                 const aclTensorList *weight,
                                                 aclTensorList *out,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnForeachLerpListGetWorkspaceSize` planned.
aclnnStatus aclnnForeachLerpList(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_LERP_LIST_H */
