// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER2D_H
#define ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER2D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `input`, of shape `[N, C, H, W]`, at the points of `grid`, of shape `[N, h, w, 2]`.
// `interpolationMode` is 0 for bilinear, 1 for nearest and 2 for bicubic; `paddingMode` is 0 for zeros, 1 for border
// and 2 for reflection.
aclnnStatus aclnnGridSampler2DGetWorkspaceSize(const aclTensor *input,
                                               const aclTensor *grid,
                                               int64_t interpolationMode,
                                               int64_t paddingMode,
                                               bool alignCorners,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnGridSampler2DGetWorkspaceSize` planned.
aclnnStatus aclnnGridSampler2D(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER2D_H */
