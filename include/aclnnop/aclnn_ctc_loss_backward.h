// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CTC_LOSS_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_CTC_LOSS_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the gradient of `aclnnCtcLoss` by the logits of which `logProbs` is the log-softmax. With
// `zeroInfinity` it is 0 for a sequence without any path.
aclnnStatus aclnnCtcLossBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                 const aclTensor *logProbs,
                                                 const aclTensor *targets,
                                                 const aclIntArray *inputLengths,
                                                 const aclIntArray *targetLengths,
                                                 const aclTensor *negLogLikelihood,
                                                 const aclTensor *logAlpha,
                                                 int64_t blank,
                                                 bool zeroInfinity,
                                                 aclTensor *out,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnCtcLossBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnCtcLossBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CTC_LOSS_BACKWARD_H */
