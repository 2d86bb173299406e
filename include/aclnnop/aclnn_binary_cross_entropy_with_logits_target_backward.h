// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BINARY_CROSS_ENTROPY_WITH_LOGITS_TARGET_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_BINARY_CROSS_ENTROPY_WITH_LOGITS_TARGET_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradTarget` = the gradient of `aclnnBinaryCrossEntropyWithLogits` by `target`.
aclnnStatus aclnnBinaryCrossEntropyWithLogitsTargetBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                                            const aclTensor *self,
                                                                            const aclTensor *target,
                                                                            const aclTensor *weightOptional,
                                                                            const aclTensor *posWeightOptional,
                                                                            int64_t reduction,
                                                                            aclTensor *gradTarget,
                                                                            uint64_t *workspaceSize,
                                                                            aclOpExecutor **executor);

// Queues the work that `aclnnBinaryCrossEntropyWithLogitsTargetBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnBinaryCrossEntropyWithLogitsTargetBackward(void *workspace,
                                                            uint64_t workspaceSize,
                                                            aclOpExecutor *executor,
                                                            aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BINARY_CROSS_ENTROPY_WITH_LOGITS_TARGET_BACKWARD_H */
