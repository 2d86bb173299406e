// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER2D_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER2D_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnGridSampler2D` by its input and by its grid, as far as `outputMask` asks for them.
aclnnStatus aclnnGridSampler2DBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                       const aclTensor *input,
                                                       const aclTensor *grid,
                                                       int64_t interpolationMode,
                                                       int64_t paddingMode,
                                                       bool alignCorners,
                                                       const aclBoolArray *outputMask,
                                                       aclTensor *inputGrad,
                                                       aclTensor *gridGrad,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnGridSampler2DBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnGridSampler2DBackward(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GRID_SAMPLER2D_BACKWARD_H */
