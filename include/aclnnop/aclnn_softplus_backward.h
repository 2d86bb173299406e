// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SOFTPLUS_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_SOFTPLUS_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput = beta * self > threshold ? gradOutput : gradOutput * sigmoid(beta * self)`.
aclnnStatus aclnnSoftplusBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                  const aclTensor *self,
                                                  const aclScalar *beta,
                                                  const aclScalar *threshold,
                                                  aclTensor *gradInput,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnSoftplusBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnSoftplusBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SOFTPLUS_BACKWARD_H */
