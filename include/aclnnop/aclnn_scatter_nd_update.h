// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SCATTER_ND_UPDATE_H
#define ACLSIM_ACLNNOP_ACLNN_SCATTER_ND_UPDATE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans writing `updates` to the slices of `varRef` whose leading coordinates lie along the last axis of `indices`.
aclnnStatus aclnnScatterNdUpdateGetWorkspaceSize(aclTensor *varRef,
                                                 const aclTensor *indices,
                                                 const aclTensor *updates,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnScatterNdUpdateGetWorkspaceSize` planned.
aclnnStatus aclnnScatterNdUpdate(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SCATTER_ND_UPDATE_H */
