// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GATHER_V3_H
#define ACLSIM_ACLNNOP_ACLNN_GATHER_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the slices of `self` along `dim` that `index` picks, with the first `batchDims` axes of the two
// paired. `mode` says that indices are scattered (0), clustered (1) or possibly out of range (2).
aclnnStatus aclnnGatherV3GetWorkspaceSize(const aclTensor *self,
                                          int64_t dim,
                                          const aclTensor *index,
                                          int64_t batchDims,
                                          int64_t mode,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnGatherV3GetWorkspaceSize` planned.
aclnnStatus aclnnGatherV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GATHER_V3_H */
