// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_2D_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_2D_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = the gradient of `aclnnUpsampleNearest2dV2` by its input, of shape `inputSize`.
aclnnStatus aclnnUpsampleNearest2dBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                           const aclIntArray *outputSize,
                                                           const aclIntArray *inputSize,
                                                           double scalesH,
                                                           double scalesW,
                                                           aclTensor *gradInput,
                                                           uint64_t *workspaceSize,
                                                           aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleNearest2dBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleNearest2dBackward(void *workspace,
                                           uint64_t workspaceSize,
                                           aclOpExecutor *executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_2D_BACKWARD_H */
