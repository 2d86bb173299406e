// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_PRELU_H
#define ACLSIM_ACLNNOP_ACLNN_PRELU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self > 0 ? self : weight * self`. `weight` has one element, or one for each index on axis 1.
aclnnStatus aclnnPreluGetWorkspaceSize(const aclTensor *self,
                                       const aclTensor *weight,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnPreluGetWorkspaceSize` planned.
aclnnStatus aclnnPrelu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_PRELU_H */
