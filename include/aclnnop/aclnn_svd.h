// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SVD_H
#define ACLSIM_ACLNNOP_ACLNN_SVD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `u @ diag(sigma) @ v^H = input`, with `sigma` falling. With `fullMatrices`, `u` and `v` are square; without
// `computeUV`, they are left alone.
aclnnStatus aclnnSvdGetWorkspaceSize(const aclTensor *input,
                                     bool fullMatrices,
                                     bool computeUV,
                                     aclTensor *sigma,
                                     aclTensor *u,
                                     aclTensor *v,
                                     uint64_t *workspaceSize,
                                     aclOpExecutor **executor);

// Queues the work that `aclnnSvdGetWorkspaceSize` planned.
aclnnStatus aclnnSvd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SVD_H */
