// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SLOGDET_H
#define ACLSIM_ACLNNOP_ACLNN_SLOGDET_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the sign of the determinant of each matrix of `self`, and the logarithm of its magnitude.
aclnnStatus aclnnSlogdetGetWorkspaceSize(const aclTensor *self,
                                         aclTensor *signOut,
                                         aclTensor *logOut,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnSlogdetGetWorkspaceSize` planned.
aclnnStatus aclnnSlogdet(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SLOGDET_H */
