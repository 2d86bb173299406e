// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_NORMAL_OUT_H
#define ACLSIM_ACLNNOP_ACLNN_NORMAL_OUT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans filling `out` from the normal distribution with this `mean` and standard deviation.
aclnnStatus aclnnNormalFloatFloatGetWorkspaceSize(float mean,
                                                  float std,
                                                  int64_t seed,
                                                  int64_t offset,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnNormalFloatFloatGetWorkspaceSize` planned.
aclnnStatus aclnnNormalFloatFloat(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans drawing each element of `out` from a normal distribution with its own standard deviation.
aclnnStatus aclnnNormalFloatTensorGetWorkspaceSize(float mean,
                                                   const aclTensor *std,
                                                   int64_t seed,
                                                   int64_t offset,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnNormalFloatTensorGetWorkspaceSize` planned.
aclnnStatus aclnnNormalFloatTensor(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

// Plans drawing each element of `out` from a normal distribution with its own `mean`.
aclnnStatus aclnnNormalTensorFloatGetWorkspaceSize(const aclTensor *mean,
                                                   float std,
                                                   int64_t seed,
                                                   int64_t offset,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnNormalTensorFloatGetWorkspaceSize` planned.
aclnnStatus aclnnNormalTensorFloat(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

// Plans drawing each element of `out` from a normal distribution with its own `mean` and standard deviation.
aclnnStatus aclnnNormalTensorTensorGetWorkspaceSize(const aclTensor *mean,
                                                    const aclTensor *std,
                                                    int64_t seed,
                                                    int64_t offset,
                                                    aclTensor *out,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnNormalTensorTensorGetWorkspaceSize` planned.
aclnnStatus aclnnNormalTensorTensor(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_NORMAL_OUT_H */
