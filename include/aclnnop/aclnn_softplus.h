// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SOFTPLUS_H
#define ACLSIM_ACLNNOP_ACLNN_SOFTPLUS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = ln(1 + exp(beta * self)) / beta`, or `out = self` where `beta * self > threshold`.
aclnnStatus aclnnSoftplusGetWorkspaceSize(const aclTensor *self,
                                          const aclScalar *beta,
                                          const aclScalar *threshold,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnSoftplusGetWorkspaceSize` planned.
aclnnStatus aclnnSoftplus(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SOFTPLUS_H */
