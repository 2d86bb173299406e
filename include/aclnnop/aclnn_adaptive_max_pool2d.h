// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_MAX_POOL2D_H
#define ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_MAX_POOL2D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `outputOut` = the maxima of `outputSize` windows of `self`, of shape `[N, C, H, W]` or `[C, H, W]`, and
// `indicesOut` = the row-major position of each in its image.
aclnnStatus aclnnAdaptiveMaxPool2dGetWorkspaceSize(const aclTensor *self,
                                                   const aclIntArray *outputSize,
                                                   aclTensor *outputOut,
                                                   aclTensor *indicesOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnAdaptiveMaxPool2dGetWorkspaceSize` planned.
aclnnStatus aclnnAdaptiveMaxPool2d(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADAPTIVE_MAX_POOL2D_H */
