// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MAX_UNPOOL3D_H
#define ACLSIM_ACLNNOP_ACLNN_MAX_UNPOOL3D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnMaxUnpool2d` for volumes. `stride` and `padding` are only checked.
aclnnStatus aclnnMaxUnpool3dGetWorkspaceSize(const aclTensor *self,
                                             const aclTensor *indices,
                                             const aclIntArray *outputSize,
                                             const aclIntArray *stride,
                                             const aclIntArray *padding,
                                             aclTensor *outRef,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnMaxUnpool3dGetWorkspaceSize` planned.
aclnnStatus aclnnMaxUnpool3d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MAX_UNPOOL3D_H */
