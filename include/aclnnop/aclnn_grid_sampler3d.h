// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER3D_H
#define ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER3D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnGridSampler2D` for volumes and a `grid` of shape `[N, d, h, w, 3]`, without the bicubic mode.
aclnnStatus aclnnGridSampler3DGetWorkspaceSize(const aclTensor *input,
                                               const aclTensor *grid,
                                               int64_t interpolationMode,
                                               int64_t paddingMode,
                                               bool alignCorners,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnGridSampler3DGetWorkspaceSize` planned.
aclnnStatus aclnnGridSampler3D(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER3D_H */
