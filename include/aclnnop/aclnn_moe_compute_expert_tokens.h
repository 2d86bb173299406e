// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_COMPUTE_EXPERT_TOKENS_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_COMPUTE_EXPERT_TOKENS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[e]` = how many of `sortedExperts` are at most `e`.
aclnnStatus aclnnMoeComputeExpertTokensGetWorkspaceSize(const aclTensor *sortedExperts,
                                                        int64_t numExperts,
                                                        const aclTensor *out,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnMoeComputeExpertTokensGetWorkspaceSize` planned.
aclnnStatus aclnnMoeComputeExpertTokens(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_COMPUTE_EXPERT_TOKENS_H */
