// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LERP_TENSOR_H
#define ACLSIM_ACLNNOP_ACLNN_LERP_TENSOR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `selfRef += weight * (end - selfRef)`.
aclnnStatus aclnnInplaceLerpGetWorkspaceSize(aclTensor *selfRef,
                                             const aclTensor *end,
                                             const aclTensor *weight,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnInplaceLerpGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceLerp(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self + weight * (end - self)`, with broadcasting.
aclnnStatus aclnnLerpGetWorkspaceSize(const aclTensor *self,
                                      const aclTensor *end,
                                      const aclTensor *weight,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnLerpGetWorkspaceSize` planned.
aclnnStatus aclnnLerp(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LERP_TENSOR_H */
