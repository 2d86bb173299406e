// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_AFFINE_GRID_H
#define ACLSIM_ACLNNOP_ACLNN_AFFINE_GRID_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `theta`, of shape `[N, 2, 3]` or `[N, 3, 4]`, applied to each point of images of shape `size`. The
// coordinates run from -1 to 1, and the width's comes first.
aclnnStatus aclnnAffineGridGetWorkspaceSize(const aclTensor *theta,
                                            const aclIntArray *size,
                                            bool alignCorners,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnAffineGridGetWorkspaceSize` planned.
aclnnStatus aclnnAffineGrid(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_AFFINE_GRID_H */
