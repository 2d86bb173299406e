// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR_2D_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR_2D_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the gradient of `aclnnUpsampleBilinear2d` by its input, of shape `inputSize`. Only Ascend950 heeds the
// scales.
aclnnStatus aclnnUpsampleBilinear2dBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                            const aclIntArray *outputSize,
                                                            const aclIntArray *inputSize,
                                                            bool alignCorners,
                                                            double scalesH,
                                                            double scalesW,
                                                            aclTensor *out,
                                                            uint64_t *workspaceSize,
                                                            aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleBilinear2dBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleBilinear2dBackward(void *workspace,
                                            uint64_t workspaceSize,
                                            aclOpExecutor *executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR_2D_BACKWARD_H */
