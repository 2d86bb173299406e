// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MAX_POOL_H
#define ACLSIM_ACLNNOP_ACLNN_MAX_POOL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the largest element of each window of `self`, of shape `[N, C, H, W]` or `[C, H, W]`. Four `pads` are
// those above, to the left, below and to the right.
aclnnStatus aclnnMaxPoolGetWorkspaceSize(const aclTensor *self,
                                         const aclIntArray *kernelShape,
                                         const aclIntArray *strides,
                                         int64_t autoPad,
                                         const aclIntArray *pads,
                                         const aclIntArray *dilations,
                                         int64_t ceilMode,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnMaxPoolGetWorkspaceSize` planned.
aclnnStatus aclnnMaxPool(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MAX_POOL_H */
