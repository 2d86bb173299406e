// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADDMV_H
#define ACLSIM_ACLNNOP_ACLNN_ADDMV_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = beta * self + alpha * (mat @ vec)`, with `self` broadcast.
aclnnStatus aclnnAddmvGetWorkspaceSize(const aclTensor *self,
                                       const aclTensor *mat,
                                       const aclTensor *vec,
                                       const aclScalar *alpha,
                                       const aclScalar *beta,
                                       aclTensor *out,
                                       int8_t cubeMathType,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnAddmvGetWorkspaceSize` planned.
aclnnStatus aclnnAddmv(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADDMV_H */
