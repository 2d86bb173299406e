// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CUMSUM_H
#define ACLSIM_ACLNNOP_ACLNN_CUMSUM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the running sum of `self`, converted to `dtype`, along `dim`.
aclnnStatus aclnnCumsumGetWorkspaceSize(const aclTensor *self,
                                        int64_t dim,
                                        aclDataType dtype,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnCumsumGetWorkspaceSize` planned.
aclnnStatus aclnnCumsum(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = the running sum of `self` along `dim`: without the element itself if `exclusive`, and from the end if
// `reverse`.
aclnnStatus aclnnCumsumV2GetWorkspaceSize(const aclTensor *self,
                                          int64_t dim,
                                          bool exclusive,
                                          bool reverse,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnCumsumV2GetWorkspaceSize` planned.
aclnnStatus aclnnCumsumV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CUMSUM_H */
