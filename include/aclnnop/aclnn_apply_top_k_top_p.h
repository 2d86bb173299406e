// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_APPLY_TOP_K_TOP_P_H
#define ACLSIM_ACLNNOP_ACLNN_APPLY_TOP_K_TOP_P_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = logits`, with minus infinity for those below a row's `k`th largest, and then for the least likely ones
// whose probabilities add up to at most `1 - p`. The largest always stays.
aclnnStatus aclnnApplyTopKTopPGetWorkspaceSize(const aclTensor *logits,
                                               const aclTensor *p,
                                               const aclTensor *k,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnApplyTopKTopPGetWorkspaceSize` planned.
aclnnStatus aclnnApplyTopKTopP(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_APPLY_TOP_K_TOP_P_H */
