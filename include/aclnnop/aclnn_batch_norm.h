// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `output = (input - mean) / sqrt(variance + eps) * weight + bias` for each channel. In `training` these are the
// batch's, and update the running ones by `momentum`. `saveInvstd` gets the variance itself, except on Ascend950.
aclnnStatus aclnnBatchNormGetWorkspaceSize(const aclTensor *input,
                                           const aclTensor *weight,
                                           const aclTensor *bias,
                                           aclTensor *runningMean,
                                           aclTensor *runningVar,
                                           bool training,
                                           double momentum,
                                           double eps,
                                           aclTensor *output,
                                           aclTensor *saveMean,
                                           aclTensor *saveInvstd,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_H */
