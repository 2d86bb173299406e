// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MAX_UNPOOL2D_H
#define ACLSIM_ACLNNOP_ACLNN_MAX_UNPOOL2D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = images of zeros of the size `outputSize`, with each element of `self` at its position in `indices`.
aclnnStatus aclnnMaxUnpool2dGetWorkspaceSize(const aclTensor *self,
                                             const aclTensor *indices,
                                             const aclIntArray *outputSize,
                                             aclTensor *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnMaxUnpool2dGetWorkspaceSize` planned.
aclnnStatus aclnnMaxUnpool2d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MAX_UNPOOL2D_H */
