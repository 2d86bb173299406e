// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_SOFTMAX_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_SOFTMAX_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the softmax of each row of `x`, and choosing its `k` largest values. A finished row gets the number of experts
// for its indices. `rowIdxOut` numbers the choices column by column.
aclnnStatus aclnnMoeGatingTopKSoftmaxGetWorkspaceSize(const aclTensor *x,
                                                      const aclTensor *finishedOptional,
                                                      int64_t k,
                                                      const aclTensor *yOut,
                                                      const aclTensor *expertIdxOut,
                                                      const aclTensor *rowIdxOut,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnMoeGatingTopKSoftmaxGetWorkspaceSize` planned.
aclnnStatus aclnnMoeGatingTopKSoftmax(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_SOFTMAX_H */
