// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_NLL_LOSS_H
#define ACLSIM_ACLNNOP_ACLNN_NLL_LOSS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = -weight[target] * self[target]` for each row whose target is not `ignoreIndex`. `reduction` 1 divides
// their sum by `totalWeightOut`, the sum of their weights; 2 gives the plain sum, and 0 each loss and no total.
aclnnStatus aclnnNLLLossGetWorkspaceSize(const aclTensor *self,
                                         const aclTensor *target,
                                         const aclTensor *weight,
                                         int64_t reduction,
                                         int64_t ignoreIndex,
                                         aclTensor *out,
                                         aclTensor *totalWeightOut,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnNLLLossGetWorkspaceSize` planned.
aclnnStatus aclnnNLLLoss(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_NLL_LOSS_H */
