// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H
#define ACLSIM_ACLNNOP_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `batchMean` and `batchInvstd` of a whole batch from each device's row of sums and of sums of squares over
// `sampleCount` elements, and updates the running `mean` and `variance` by `momentum`.
aclnnStatus aclnnSyncBatchNormGatherStatsGetWorkspaceSize(const aclTensor *totalSum,
                                                          const aclTensor *totalSquareSum,
                                                          const aclTensor *sampleCount,
                                                          aclTensor *mean,
                                                          aclTensor *variance,
                                                          float momentum,
                                                          float eps,
                                                          aclTensor *batchMean,
                                                          aclTensor *batchInvstd,
                                                          uint64_t *workspaceSize,
                                                          aclOpExecutor **executor);

// Queues the work that `aclnnSyncBatchNormGatherStatsGetWorkspaceSize` planned.
aclnnStatus aclnnSyncBatchNormGatherStats(void *workspace,
                                          uint64_t workspaceSize,
                                          aclOpExecutor *executor,
                                          aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H */
