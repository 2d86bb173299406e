// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UNIFORM_H
#define ACLSIM_ACLNNOP_ACLNN_UNIFORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans filling `selfRef` with numbers spread evenly from `from` up to `to`.
aclnnStatus aclnnInplaceUniformGetWorkspaceSize(const aclTensor *selfRef,
                                                double from,
                                                double to,
                                                uint64_t seed,
                                                uint64_t offset,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInplaceUniformGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceUniform(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnInplaceUniform` with the seed in `seedTensor`, and the sum of `offsetTensor` and `offset` as its offset.
aclnnStatus aclnnInplaceUniformTensorGetWorkspaceSize(const aclTensor *selfRef,
                                                      double from,
                                                      double to,
                                                      const aclTensor *seedTensor,
                                                      const aclTensor *offsetTensor,
                                                      uint64_t offset,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnInplaceUniformTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceUniformTensor(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UNIFORM_H */
