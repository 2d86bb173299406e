// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_H
#define ACLSIM_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `logProbOut` = the log-softmax of each row of `input`, and `lossOut` = its `aclnnNLLLoss`, with
// `labelSmoothing` of each target spread over all classes. `reductionOptional` is "none", "sum" or "mean", which null
// also means. As on the card, the arguments about a z-loss have no effect, and its two outputs are not written.
aclnnStatus aclnnCrossEntropyLossGetWorkspaceSize(const aclTensor *input,
                                                  const aclTensor *target,
                                                  const aclTensor *weightOptional,
                                                  char *reductionOptional,
                                                  int64_t ignoreIndex,
                                                  double labelSmoothing,
                                                  double lseSquareScaleForZloss,
                                                  bool returnZloss,
                                                  const aclTensor *lossOut,
                                                  const aclTensor *logProbOut,
                                                  const aclTensor *zlossOut,
                                                  const aclTensor *lseForZlossOut,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnCrossEntropyLossGetWorkspaceSize` planned.
aclnnStatus aclnnCrossEntropyLoss(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_H */
