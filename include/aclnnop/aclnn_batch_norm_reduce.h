// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_REDUCE_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_REDUCE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the `sum` of each channel of the images `x`, and the sum of its squares.
aclnnStatus aclnnBatchNormReduceGetWorkspaceSize(const aclTensor *x,
                                                 aclTensor *sum,
                                                 aclTensor *squareSum,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormReduceGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNormReduce(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_REDUCE_H */
