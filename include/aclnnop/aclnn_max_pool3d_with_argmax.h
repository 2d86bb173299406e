// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MAX_POOL3D_WITH_ARGMAX_H
#define ACLSIM_ACLNNOP_ACLNN_MAX_POOL3D_WITH_ARGMAX_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the largest element of each window of `self`, of shape `[N, C, D, H, W]` or `[C, D, H, W]`, and
// `indices` = its row-major position in its volume.
aclnnStatus aclnnMaxPool3dWithArgmaxGetWorkspaceSize(const aclTensor *self,
                                                     const aclIntArray *kernelSize,
                                                     const aclIntArray *stride,
                                                     const aclIntArray *padding,
                                                     const aclIntArray *dilation,
                                                     bool ceilMode,
                                                     aclTensor *out,
                                                     aclTensor *indices,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnMaxPool3dWithArgmaxGetWorkspaceSize` planned.
aclnnStatus aclnnMaxPool3dWithArgmax(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MAX_POOL3D_WITH_ARGMAX_H */
