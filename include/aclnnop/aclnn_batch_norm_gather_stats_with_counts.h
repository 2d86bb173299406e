// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_GATHER_STATS_WITH_COUNTS_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_GATHER_STATS_WITH_COUNTS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `meanAll` and `invstdAll` of a whole batch from the rows of `mean` and `invstd`, each of which stands for
// `counts` elements, and updates the running statistics by `momentum`. Of `input` it uses only the shape.
aclnnStatus aclnnBatchNormGatherStatsWithCountsGetWorkspaceSize(const aclTensor *input,
                                                                const aclTensor *mean,
                                                                const aclTensor *invstd,
                                                                aclTensor *runningMean,
                                                                aclTensor *runningVar,
                                                                double momentum,
                                                                double eps,
                                                                const aclTensor *counts,
                                                                aclTensor *meanAll,
                                                                aclTensor *invstdAll,
                                                                uint64_t *workspaceSize,
                                                                aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormGatherStatsWithCountsGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNormGatherStatsWithCounts(void *workspace,
                                                uint64_t workspaceSize,
                                                aclOpExecutor *executor,
                                                aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_GATHER_STATS_WITH_COUNTS_H */
