// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RANDOM_H
#define ACLSIM_ACLNNOP_ACLNN_RANDOM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans filling `selfRef` with whole numbers from `from` up to `to`, which is left out.
aclnnStatus aclnnInplaceRandomGetWorkspaceSize(const aclTensor *selfRef,
                                               int64_t from,
                                               int64_t to,
                                               int64_t seed,
                                               int64_t offset,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRandomGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRandom(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnInplaceRandom` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
aclnnStatus aclnnInplaceRandomTensorGetWorkspaceSize(const aclTensor *selfRef,
                                                     int64_t from,
                                                     int64_t to,
                                                     const aclTensor *seedTensor,
                                                     const aclTensor *offsetTensor,
                                                     int64_t offset,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRandomTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRandomTensor(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

// Plans filling `selfRef` with whole numbers from 0 to the largest up to which its type holds them all.
aclnnStatus aclnnInplaceRandomWithoutFromToGetWorkspaceSize(const aclTensor *selfRef,
                                                            int64_t seed,
                                                            int64_t offset,
                                                            uint64_t *workspaceSize,
                                                            aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRandomWithoutFromToGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRandomWithoutFromTo(void *workspace,
                                            uint64_t workspaceSize,
                                            aclOpExecutor *executor,
                                            aclrtStream stream);

// Plans `aclnnInplaceRandomWithoutFromTo` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as
// its offset.
aclnnStatus aclnnInplaceRandomWithoutFromToTensorGetWorkspaceSize(const aclTensor *selfRef,
                                                                  const aclTensor *seedTensor,
                                                                  const aclTensor *offsetTensor,
                                                                  int64_t offset,
                                                                  uint64_t *workspaceSize,
                                                                  aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRandomWithoutFromToTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRandomWithoutFromToTensor(void *workspace,
                                                  uint64_t workspaceSize,
                                                  aclOpExecutor *executor,
                                                  aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RANDOM_H */
