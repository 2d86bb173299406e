// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GELU_V2_H
#define ACLSIM_ACLNNOP_ACLNN_GELU_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `y = GELU(x)`: exactly for an `approximate` of 0, and as by `aclnnGelu` for 1.
aclnnStatus aclnnGeluV2GetWorkspaceSize(const aclTensor *x,
                                        int64_t approximate,
                                        aclTensor *y,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnGeluV2GetWorkspaceSize` planned.
aclnnStatus aclnnGeluV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GELU_V2_H */
