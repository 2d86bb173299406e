// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_MAX_POOL3D_H
#define ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_MAX_POOL3D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `outputOut` = the maxima of `outputSize` windows of `self`, of shape `[N, C, D, H, W]` or `[C, D, H, W]`, and
// `indicesOut` = the row-major position of each in its volume.
aclnnStatus aclnnAdaptiveMaxPool3dGetWorkspaceSize(const aclTensor *self,
                                                   const aclIntArray *outputSize,
                                                   aclTensor *outputOut,
                                                   aclTensor *indicesOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnAdaptiveMaxPool3dGetWorkspaceSize` planned.
aclnnStatus aclnnAdaptiveMaxPool3d(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_MAX_POOL3D_H */
