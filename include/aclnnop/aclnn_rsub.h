// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RSUB_H
#define ACLSIM_ACLNNOP_ACLNN_RSUB_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = other - alpha * self`, with broadcasting and type promotion.
aclnnStatus aclnnRsubGetWorkspaceSize(const aclTensor *self,
                                      const aclTensor *other,
                                      const aclScalar *alpha,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnRsubGetWorkspaceSize` planned.
aclnnStatus aclnnRsub(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = other - alpha * self` for a scalar `other`.
aclnnStatus aclnnRsubsGetWorkspaceSize(const aclTensor *self,
                                       const aclScalar *other,
                                       const aclScalar *alpha,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnRsubsGetWorkspaceSize` planned.
aclnnStatus aclnnRsubs(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RSUB_H */
