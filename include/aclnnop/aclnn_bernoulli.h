// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BERNOULLI_H
#define ACLSIM_ACLNNOP_ACLNN_BERNOULLI_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans setting each element of `out` to 1 with probability `prob`, and otherwise to 0. `self` gives only its shape.
aclnnStatus aclnnBernoulliGetWorkspaceSize(const aclTensor *self,
                                           const aclScalar *prob,
                                           int64_t seed,
                                           int64_t offset,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnBernoulliGetWorkspaceSize` planned.
aclnnStatus aclnnBernoulli(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans setting each element of `out` to 1 with its own probability, and otherwise to 0. `self` gives only its shape.
aclnnStatus aclnnBernoulliTensorGetWorkspaceSize(const aclTensor *self,
                                                 const aclTensor *prob,
                                                 int64_t seed,
                                                 int64_t offset,
                                                 aclTensor *out,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnBernoulliTensorGetWorkspaceSize` planned.
aclnnStatus aclnnBernoulliTensor(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans setting each element of `selfRef` to 1 with probability `prob`, and otherwise to 0.
aclnnStatus aclnnInplaceBernoulliGetWorkspaceSize(const aclTensor *selfRef,
                                                  const aclScalar *prob,
                                                  int64_t seed,
                                                  int64_t offset,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnInplaceBernoulliGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceBernoulli(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans setting each element of `selfRef` to 1 with its own probability, and otherwise to 0.
aclnnStatus aclnnInplaceBernoulliTensorGetWorkspaceSize(const aclTensor *selfRef,
                                                        const aclTensor *prob,
                                                        int64_t seed,
                                                        int64_t offset,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnInplaceBernoulliTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceBernoulliTensor(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BERNOULLI_H */
