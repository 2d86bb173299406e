// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ATAN2_H
#define ACLSIM_ACLNNOP_ACLNN_ATAN2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the angle of the point whose ordinate is `self` and whose abscissa is `other`, with broadcasting.
aclnnStatus aclnnAtan2GetWorkspaceSize(const aclTensor *self,
                                       const aclTensor *other,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnAtan2GetWorkspaceSize` planned.
aclnnStatus aclnnAtan2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef = atan2(selfRef, other)`.
aclnnStatus aclnnInplaceAtan2GetWorkspaceSize(aclTensor *selfRef,
                                              aclTensor *other,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnInplaceAtan2GetWorkspaceSize` planned.
aclnnStatus aclnnInplaceAtan2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ATAN2_H */
