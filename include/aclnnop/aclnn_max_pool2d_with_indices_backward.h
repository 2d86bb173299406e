// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MAX_POOL2D_WITH_INDICES_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_MAX_POOL2D_WITH_INDICES_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = the gradient of `aclnnMaxPool2dWithIndices` by `self`, of which it uses only the shape.
aclnnStatus aclnnMaxPool2dWithIndicesBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                              const aclTensor *self,
                                                              const aclTensor *indices,
                                                              const aclIntArray *kernelSize,
                                                              const aclIntArray *stride,
                                                              const aclIntArray *padding,
                                                              const aclIntArray *dilation,
                                                              bool ceilMode,
                                                              aclTensor *gradInput,
                                                              uint64_t *workspaceSize,
                                                              aclOpExecutor **executor);

// Queues the work that `aclnnMaxPool2dWithIndicesBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnMaxPool2dWithIndicesBackward(void *workspace,
                                              uint64_t workspaceSize,
                                              aclOpExecutor *executor,
                                              aclrtStream stream);

// Plans `gradInput` = the gradient of `aclnnMaxPool2dWithMask` by `self`, of which it uses only the shape.
aclnnStatus aclnnMaxPool2dWithMaskBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                           const aclTensor *self,
                                                           const aclTensor *indices,
                                                           const aclIntArray *kernelSize,
                                                           const aclIntArray *stride,
                                                           const aclIntArray *padding,
                                                           const aclIntArray *dilation,
                                                           bool ceilMode,
                                                           aclTensor *gradInput,
                                                           uint64_t *workspaceSize,
                                                           aclOpExecutor **executor);

// Queues the work that `aclnnMaxPool2dWithMaskBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnMaxPool2dWithMaskBackward(void *workspace,
                                           uint64_t workspaceSize,
                                           aclOpExecutor *executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MAX_POOL2D_WITH_INDICES_BACKWARD_H */
