// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans choosing `k` experts from the best `kGroup` of `groupCount` groups, by the softmax (`normType` 0) or the
// sigmoid of `x` plus the bias. A group counts with its best score, or with `groupSelectMode` 1 its best two. `yOut`
// has the scores without the bias times `routedScalingFactor`; sigmoids are first divided by their sum plus `eps`.
aclnnStatus aclnnMoeGatingTopKGetWorkspaceSize(const aclTensor *x,
                                               const aclTensor *biasOptional,
                                               int64_t k,
                                               int64_t kGroup,
                                               int64_t groupCount,
                                               int64_t groupSelectMode,
                                               int64_t renorm,
                                               int64_t normType,
                                               bool outFlag,
                                               double routedScalingFactor,
                                               double eps,
                                               const aclTensor *yOut,
                                               const aclTensor *expertIdxOut,
                                               const aclTensor *outOut,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnMoeGatingTopKGetWorkspaceSize` planned.
aclnnStatus aclnnMoeGatingTopK(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_H */
