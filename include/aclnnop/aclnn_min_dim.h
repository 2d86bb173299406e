// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MIN_DIM_H
#define ACLSIM_ACLNNOP_ACLNN_MIN_DIM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the smallest elements of `self` along `dim`, and `indices` = their first positions.
aclnnStatus aclnnMinDimGetWorkspaceSize(const aclTensor *self,
                                        int64_t dim,
                                        bool keepdim,
                                        aclTensor *out,
                                        aclTensor *indices,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnMinDimGetWorkspaceSize` planned.
aclnnStatus aclnnMinDim(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MIN_DIM_H */
