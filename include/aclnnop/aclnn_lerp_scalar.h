// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LERP_SCALAR_H
#define ACLSIM_ACLNNOP_ACLNN_LERP_SCALAR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `selfRef += weight * (end - selfRef)` for a scalar `weight`.
aclnnStatus aclnnInplaceLerpsGetWorkspaceSize(aclTensor *selfRef,
                                              const aclTensor *end,
                                              const aclScalar *weight,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnInplaceLerpsGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceLerps(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self + weight * (end - self)` for a scalar `weight`.
aclnnStatus aclnnLerpsGetWorkspaceSize(const aclTensor *self,
                                       const aclTensor *end,
                                       const aclScalar *weight,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnLerpsGetWorkspaceSize` planned.
aclnnStatus aclnnLerps(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LERP_SCALAR_H */
