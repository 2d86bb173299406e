// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GATHER_ND_H
#define ACLSIM_ACLNNOP_ACLNN_GATHER_ND_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the slices of `self` whose leading coordinates lie along the last axis of `indices`.
// With `negativeIndexSupport`, a negative coordinate counts from the end.
aclnnStatus aclnnGatherNdGetWorkspaceSize(const aclTensor *self,
                                          const aclTensor *indices,
                                          bool negativeIndexSupport,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnGatherNdGetWorkspaceSize` planned.
aclnnStatus aclnnGatherNd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GATHER_ND_H */
