// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the gradient of `aclnnCrossEntropyLoss` by its input. The arguments about a z-loss have no effect.
aclnnStatus aclnnCrossEntropyLossGradGetWorkspaceSize(const aclTensor *gradLoss,
                                                      const aclTensor *logProb,
                                                      const aclTensor *target,
                                                      const aclTensor *weightOptional,
                                                      const aclTensor *gradZlossOptional,
                                                      const aclTensor *lseForZlossOptional,
                                                      char *reductionOptional,
                                                      int64_t ignoreIndex,
                                                      double labelSmoothing,
                                                      double lseSquareScaleForZloss,
                                                      const aclTensor *out,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnCrossEntropyLossGradGetWorkspaceSize` planned.
aclnnStatus aclnnCrossEntropyLossGrad(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_GRAD_H */
