// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the gradient of `aclnnUpsampleNearest1dV2` by its input, of shape `inputSize`.
aclnnStatus aclnnUpsampleNearest1dBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                           const aclIntArray *outputSize,
                                                           const aclIntArray *inputSize,
                                                           double scales,
                                                           aclTensor *out,
                                                           uint64_t *workspaceSize,
                                                           aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleNearest1dBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleNearest1dBackward(void *workspace,
                                           uint64_t workspaceSize,
                                           aclOpExecutor *executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_BACKWARD_H */
