// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_AVGPOOL3D_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_AVGPOOL3D_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `output` = the gradient of `aclnnAvgPool3d` by `self`.
aclnnStatus aclnnAvgPool3dBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                   const aclTensor *self,
                                                   const aclIntArray *kernelSize,
                                                   const aclIntArray *stride,
                                                   const aclIntArray *padding,
                                                   bool ceilMode,
                                                   bool countIncludePad,
                                                   int64_t divisorOverride,
                                                   aclTensor *output,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnAvgPool3dBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnAvgPool3dBackward(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_AVGPOOL3D_BACKWARD_H */
