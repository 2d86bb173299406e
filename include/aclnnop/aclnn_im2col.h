// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_IM2COL_H
#define ACLSIM_ACLNNOP_ACLNN_IM2COL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out`, of shape `[N, C * kH * kW, patches]`, = a column for each patch of `self`, of shape `[N, C, H, W]`.
// Both may lack `N`.
aclnnStatus aclnnIm2colGetWorkspaceSize(const aclTensor *self,
                                        const aclIntArray *kernelSize,
                                        const aclIntArray *dilation,
                                        const aclIntArray *padding,
                                        const aclIntArray *stride,
                                        const aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnIm2colGetWorkspaceSize` planned.
aclnnStatus aclnnIm2col(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_IM2COL_H */
