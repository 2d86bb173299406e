// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_ELEMT_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_ELEMT_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = the gradient of a batch norm by its input, from the sums of `aclnnBatchNormReduceBackward` over
// all devices. `counter` adds up to the number of their terms.
aclnnStatus aclnnBatchNormElemtBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                        const aclTensor *input,
                                                        const aclTensor *mean,
                                                        const aclTensor *invstd,
                                                        const aclTensor *weight,
                                                        const aclTensor *sumDy,
                                                        const aclTensor *sumDyXmu,
                                                        aclTensor *counter,
                                                        aclTensor *gradInput,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnBatchNormElemtBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnBatchNormElemtBackward(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_NORM_ELEMT_BACKWARD_H */
