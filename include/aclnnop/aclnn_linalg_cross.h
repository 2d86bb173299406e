// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LINALG_CROSS_H
#define ACLSIM_ACLNNOP_ACLNN_LINALG_CROSS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the cross products of `self` and `other`, broadcast, along the axis `dim` of `self`.
aclnnStatus aclnnLinalgCrossGetWorkspaceSize(const aclTensor *self,
                                             const aclTensor *other,
                                             int64_t dim,
                                             aclTensor *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnLinalgCrossGetWorkspaceSize` planned.
aclnnStatus aclnnLinalgCross(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LINALG_CROSS_H */
