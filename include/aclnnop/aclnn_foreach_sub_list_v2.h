// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_SUB_LIST_V2_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_SUB_LIST_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = x1[i] - alpha * x2[i]`.
aclnnStatus aclnnForeachSubListV2GetWorkspaceSize(const aclTensorList *x1,
                                                  const aclTensorList *x2,
                                                  const aclScalar *alpha,
                                                  aclTensorList *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnForeachSubListV2GetWorkspaceSize` planned.
aclnnStatus aclnnForeachSubListV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_SUB_LIST_V2_H */
