// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_ADD_LIST_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_ADD_LIST_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = x1[i] + alpha * x2[i]`, where `alpha` is a tensor.
aclnnStatus aclnnForeachAddListGetWorkspaceSize(const aclTensorList *x1,
                                                const aclTensorList *x2,
                                                const aclTensor *alpha,
                                                aclTensorList *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnForeachAddListGetWorkspaceSize` planned.
aclnnStatus aclnnForeachAddList(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_ADD_LIST_H */
