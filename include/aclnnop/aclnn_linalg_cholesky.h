// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LINALG_CHOLESKY_H
#define ACLSIM_ACLNNOP_ACLNN_LINALG_CHOLESKY_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the lower triangle `L` with `L @ L.T = self`, or its transpose if `upper`. Only that triangle of
// `self` is used. The task fails if a matrix is not positive definite.
aclnnStatus aclnnLinalgCholeskyGetWorkspaceSize(const aclTensor *self,
                                                bool upper,
                                                aclTensor *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnLinalgCholeskyGetWorkspaceSize` planned.
aclnnStatus aclnnLinalgCholesky(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LINALG_CHOLESKY_H */
