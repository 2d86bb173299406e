// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CTC_LOSS_H
#define ACLSIM_ACLNNOP_ACLNN_CTC_LOSS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `negLogLikelihoodOut` = the loss of each sequence of `logProbs`, of shape [T, N, C] or [T, C], and
// `logAlphaOut` = the sums of its partial paths. `targets` has a row for each, or all their labels one after another.
aclnnStatus aclnnCtcLossGetWorkspaceSize(const aclTensor *logProbs,
                                         const aclTensor *targets,
                                         const aclIntArray *inputLengths,
                                         const aclIntArray *targetlengths,
                                         int64_t blank,
                                         bool zeroInfinity,
                                         aclTensor *negLogLikelihoodOut,
                                         aclTensor *logAlphaOut,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnCtcLossGetWorkspaceSize` planned.
aclnnStatus aclnnCtcLoss(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CTC_LOSS_H */
