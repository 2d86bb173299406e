// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LOGSIGMOID_H
#define ACLSIM_ACLNNOP_ACLNN_LOGSIGMOID_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = ln(sigmoid(self))`.
aclnnStatus aclnnLogSigmoidGetWorkspaceSize(const aclTensor *self,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnLogSigmoidGetWorkspaceSize` planned.
aclnnStatus aclnnLogSigmoid(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnLogSigmoid`. `buffer` is neither checked nor written.
aclnnStatus aclnnLogSigmoidForwardGetWorkspaceSize(const aclTensor *self,
                                                   aclTensor *out,
                                                   aclTensor *buffer,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnLogSigmoidForwardGetWorkspaceSize` planned.
aclnnStatus aclnnLogSigmoidForward(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LOGSIGMOID_H */
