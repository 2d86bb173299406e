// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnBatchNorm` by its input, its weight and its bias, as far as `outputMask` asks for them.
// In `training` it reads the saved statistics, and otherwise the running ones.
aclnnStatus aclnnBatchNormBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                   const aclTensor *input,
                                                   const aclTensor *weight,
                                                   const aclTensor *runningMean,
                                                   const aclTensor *runningVar,
                                                   const aclTensor *saveMean,
                                                   const aclTensor *saveInvstd,
                                                   bool training,
                                                   double eps,
                                                   const aclBoolArray *outputMask,
                                                   aclTensor *gradInput,
                                                   aclTensor *gradWeight,
                                                   aclTensor *gradBias,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNormBackward(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_BACKWARD_H */
