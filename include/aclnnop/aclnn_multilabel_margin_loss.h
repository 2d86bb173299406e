// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MULTILABEL_MARGIN_LOSS_H
#define ACLSIM_ACLNNOP_ACLNN_MULTILABEL_MARGIN_LOSS_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = for each row, the sum of `max(0, 1 - self[right] + self[wrong])` over its right and wrong classes,
// divided by the number of classes. A row of `target` lists the right ones up to its first negative value, and
// `isTarget` marks them with 1. `reduction` 1 gives the mean of the rows, and 2 their sum.
aclnnStatus aclnnMultilabelMarginLossGetWorkspaceSize(const aclTensor *self,
                                                      const aclTensor *target,
                                                      int64_t reduction,
                                                      aclTensor *out,
                                                      aclTensor *isTarget,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnMultilabelMarginLossGetWorkspaceSize` planned.
aclnnStatus aclnnMultilabelMarginLoss(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MULTILABEL_MARGIN_LOSS_H */
