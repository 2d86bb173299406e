// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LOGSOFTMAX_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_LOGSOFTMAX_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = gradOutput - exp(output) * sum(gradOutput)`, where `output` is the result of `aclnnLogSoftmax`.
aclnnStatus aclnnLogSoftmaxBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                    const aclTensor *output,
                                                    int64_t dim,
                                                    aclTensor *out,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnLogSoftmaxBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnLogSoftmaxBackward(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LOGSOFTMAX_BACKWARD_H */
