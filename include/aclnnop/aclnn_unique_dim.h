// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UNIQUE_DIM_H
#define ACLSIM_ACLNNOP_ACLNN_UNIQUE_DIM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnUnique2`, for the slices of `self` along `dim`.
aclnnStatus aclnnUniqueDimGetWorkspaceSize(const aclTensor *self,
                                           bool sorted,
                                           bool returnInverse,
                                           int64_t dim,
                                           aclTensor *valueOut,
                                           aclTensor *inverseOut,
                                           aclTensor *countsOut,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnUniqueDimGetWorkspaceSize` planned.
aclnnStatus aclnnUniqueDim(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UNIQUE_DIM_H */
