// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_AVG_POOL3D_H
#define ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_AVG_POOL3D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the means of `outputSize` windows of `self`, of shape `[N, C, D, H, W]` or `[C, D, H, W]`.
aclnnStatus aclnnAdaptiveAvgPool3dGetWorkspaceSize(const aclTensor *self,
                                                   const aclIntArray *outputSize,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnAdaptiveAvgPool3dGetWorkspaceSize` planned.
aclnnStatus aclnnAdaptiveAvgPool3d(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_AVG_POOL3D_H */
