// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_A_COS_INPLACE_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_A_COS_INPLACE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `x[i] = acos(x[i])`.
aclnnStatus aclnnForeachACosInplaceGetWorkspaceSize(const aclTensorList *x,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnForeachACosInplaceGetWorkspaceSize` planned.
aclnnStatus aclnnForeachACosInplace(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_A_COS_INPLACE_H */
