// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BINARY_CROSS_ENTROPY_H
#define ACLSIM_ACLNNOP_ACLNN_BINARY_CROSS_ENTROPY_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = -weight * (target * ln(self) + (1 - target) * ln(1 - self))`, or for `reduction` 1 their mean and for 2
// their sum. A logarithm is at least -100. `weight` is optional. A null gives 561103.
aclnnStatus aclnnBinaryCrossEntropyGetWorkspaceSize(const aclTensor *self,
                                                    const aclTensor *target,
                                                    const aclTensor *weight,
                                                    int64_t reduction,
                                                    aclTensor *out,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnBinaryCrossEntropyGetWorkspaceSize` planned.
aclnnStatus aclnnBinaryCrossEntropy(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BINARY_CROSS_ENTROPY_H */
