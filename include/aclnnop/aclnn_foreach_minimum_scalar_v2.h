// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_V2_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = min(x[i], scalar)`.
aclnnStatus aclnnForeachMinimumScalarV2GetWorkspaceSize(const aclTensorList *x,
                                                        const aclScalar *scalar,
                                                        aclTensorList *out,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnForeachMinimumScalarV2GetWorkspaceSize` planned.
aclnnStatus aclnnForeachMinimumScalarV2(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_MINIMUM_SCALAR_V2_H */
