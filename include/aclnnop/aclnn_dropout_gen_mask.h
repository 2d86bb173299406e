// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DROPOUT_GEN_MASK_H
#define ACLSIM_ACLNNOP_ACLNN_DROPOUT_GEN_MASK_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans a mask for a tensor of this `shape`, which drops each element with probability `prob`.
aclnnStatus aclnnDropoutGenMaskGetWorkspaceSize(const aclIntArray *shape,
                                                double prob,
                                                int64_t seed,
                                                int64_t offset,
                                                aclTensor *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnDropoutGenMaskGetWorkspaceSize` planned.
aclnnStatus aclnnDropoutGenMask(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans a mask for a tensor of this `shape`, which drops each element with probability `prob`, of type `probDataType`.
aclnnStatus aclnnDropoutGenMaskV2GetWorkspaceSize(const aclIntArray *shape,
                                                  double prob,
                                                  int64_t seed,
                                                  int64_t offset,
                                                  aclDataType probDataType,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnDropoutGenMaskV2GetWorkspaceSize` planned.
aclnnStatus aclnnDropoutGenMaskV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnDropoutGenMaskV2` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its
// offset.
aclnnStatus aclnnDropoutGenMaskV2TensorGetWorkspaceSize(const aclIntArray *shape,
                                                        double prob,
                                                        const aclTensor *seedTensor,
                                                        const aclTensor *offsetTensor,
                                                        int64_t offset,
                                                        aclDataType probDataType,
                                                        aclTensor *out,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnDropoutGenMaskV2TensorGetWorkspaceSize` planned.
aclnnStatus aclnnDropoutGenMaskV2Tensor(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DROPOUT_GEN_MASK_H */
