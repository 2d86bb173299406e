// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CIRCULAR_PAD3D_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_CIRCULAR_PAD3D_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = the gradient of `aclnnCircularPad3d` by `self`. A null gives 561103.
aclnnStatus aclnnCircularPad3dBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                       const aclTensor *self,
                                                       const aclIntArray *padding,
                                                       aclTensor *gradInput,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnCircularPad3dBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnCircularPad3dBackward(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CIRCULAR_PAD3D_BACKWARD_H */
