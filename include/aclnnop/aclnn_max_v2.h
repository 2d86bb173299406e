// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MAX_V2_H
#define ACLSIM_ACLNNOP_ACLNN_MAX_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnAmax`. If there are no `dims`, `noopWithEmptyDims` chooses a copy over all axes.
aclnnStatus aclnnMaxV2GetWorkspaceSize(const aclTensor *self,
                                       const aclIntArray *dims,
                                       bool keepDims,
                                       bool noopWithEmptyDims,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnMaxV2GetWorkspaceSize` planned.
aclnnStatus aclnnMaxV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MAX_V2_H */
