// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MULTINOMIAL_H
#define ACLSIM_ACLNNOP_ACLNN_MULTINOMIAL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans drawing `numsamples` categories from each row of `self`, in proportion to the weights that it holds.
aclnnStatus aclnnMultinomialGetWorkspaceSize(const aclTensor *self,
                                             int64_t numsamples,
                                             bool replacement,
                                             int64_t seed,
                                             int64_t offset,
                                             aclTensor *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnMultinomialGetWorkspaceSize` planned.
aclnnStatus aclnnMultinomial(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnMultinomial` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
aclnnStatus aclnnMultinomialTensorGetWorkspaceSize(const aclTensor *self,
                                                   int64_t numsamples,
                                                   bool replacement,
                                                   const aclTensor *seedTensor,
                                                   const aclTensor *offsetTensor,
                                                   int64_t offset,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnMultinomialTensorGetWorkspaceSize` planned.
aclnnStatus aclnnMultinomialTensor(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MULTINOMIAL_H */
