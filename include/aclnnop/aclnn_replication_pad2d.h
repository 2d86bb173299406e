// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_REPLICATION_PAD2D_H
#define ACLSIM_ACLNNOP_ACLNN_REPLICATION_PAD2D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self` with its edges repeated on its last two axes: to the left, to the right, above and below.
aclnnStatus aclnnReplicationPad2dGetWorkspaceSize(const aclTensor *self,
                                                  const aclIntArray *padding,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnReplicationPad2dGetWorkspaceSize` planned.
aclnnStatus aclnnReplicationPad2d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_REPLICATION_PAD2D_H */
