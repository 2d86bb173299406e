// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnMoeInitRoutingV2` without a capacity or counts. A `numOutTokens` below 1 counts from the end.
aclnnStatus aclnnMoeTokenPermuteGetWorkspaceSize(const aclTensor *tokens,
                                                 const aclTensor *indices,
                                                 int64_t numOutTokens,
                                                 bool paddedMode,
                                                 const aclTensor *permuteTokensOut,
                                                 const aclTensor *sortedIndicesOut,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnMoeTokenPermuteGetWorkspaceSize` planned.
aclnnStatus aclnnMoeTokenPermute(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H */
