// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_REDUCE_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_REDUCE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans, for each channel, `sumDy` = the sum of `gradOut` and `sumDyXmu` = that of `gradOut * (input - mean)` if
// `inputG`, and the gradients of the weight and the bias if `weightG` and `biasG`. `weight` is not used.
aclnnStatus aclnnBatchNormReduceBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                         const aclTensor *input,
                                                         const aclTensor *mean,
                                                         const aclTensor *invstd,
                                                         const aclTensor *weight,
                                                         bool inputG,
                                                         bool weightG,
                                                         bool biasG,
                                                         aclTensor *sumDy,
                                                         aclTensor *sumDyXmu,
                                                         aclTensor *gradWeight,
                                                         aclTensor *gradBias,
                                                         uint64_t *workspaceSize,
                                                         aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormReduceBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNormReduceBackward(void *workspace,
                                         uint64_t workspaceSize,
                                         aclOpExecutor *executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_REDUCE_H */
