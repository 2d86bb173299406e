// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_NORMAL_H
#define ACLSIM_ACLNNOP_ACLNN_NORMAL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans filling `selfRef` from the normal distribution with this `mean` and standard deviation.
aclnnStatus aclnnInplaceNormalGetWorkspaceSize(const aclTensor *selfRef,
                                               float mean,
                                               float std,
                                               int64_t seed,
                                               int64_t offset,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnInplaceNormalGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceNormal(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnInplaceNormal` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
aclnnStatus aclnnInplaceNormalTensorGetWorkspaceSize(const aclTensor *selfRef,
                                                     float mean,
                                                     float std,
                                                     const aclTensor *seedTensor,
                                                     const aclTensor *offsetTensor,
                                                     int64_t offset,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnInplaceNormalTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceNormalTensor(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_NORMAL_H */
