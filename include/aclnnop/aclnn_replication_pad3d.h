// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_REPLICATION_PAD3D_H
#define ACLSIM_ACLNNOP_ACLNN_REPLICATION_PAD3D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self` with its edges repeated before and after each of its last three axes, from the last one on.
aclnnStatus aclnnReplicationPad3dGetWorkspaceSize(const aclTensor *self,
                                                  const aclIntArray *padding,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnReplicationPad3dGetWorkspaceSize` planned.
aclnnStatus aclnnReplicationPad3d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_REPLICATION_PAD3D_H */
