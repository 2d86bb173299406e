// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SCATTER_ND_H
#define ACLSIM_ACLNNOP_ACLNN_SCATTER_ND_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `data`, with `updates` in the slices whose leading coordinates lie along the last axis of `indices`.
aclnnStatus aclnnScatterNdGetWorkspaceSize(const aclTensor *data,
                                           const aclTensor *indices,
                                           const aclTensor *updates,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnScatterNdGetWorkspaceSize` planned.
aclnnStatus aclnnScatterNd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SCATTER_ND_H */
