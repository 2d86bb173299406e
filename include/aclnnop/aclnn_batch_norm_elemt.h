// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_ELEMT_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_ELEMT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `output = (input - mean) * invstd * weight + bias` for each channel. `eps` cancels out. A null gives 161002.
aclnnStatus aclnnBatchNormElemtGetWorkspaceSize(const aclTensor *input,
                                                const aclTensor *weight,
                                                const aclTensor *bias,
                                                aclTensor *mean,
                                                aclTensor *invstd,
                                                double eps,
                                                aclTensor *output,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormElemtGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNormElemt(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_ELEMT_H */
