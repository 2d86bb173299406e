// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_STATS_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_STATS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `mean` = the mean of each channel of `input`, and `invstd = 1 / sqrt(variance + eps)`.
aclnnStatus aclnnBatchNormStatsGetWorkspaceSize(const aclTensor *input,
                                                double eps,
                                                aclTensor *mean,
                                                aclTensor *invstd,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormStatsGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNormStats(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_STATS_H */
