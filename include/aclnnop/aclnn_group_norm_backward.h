// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnGroupNorm` by its input, its `gamma` and its `beta`, as far as `outputMask` asks for
// them.
aclnnStatus aclnnGroupNormBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                   const aclTensor *input,
                                                   const aclTensor *mean,
                                                   const aclTensor *rstd,
                                                   const aclTensor *gamma,
                                                   int64_t N,
                                                   int64_t C,
                                                   int64_t HxW,
                                                   int64_t group,
                                                   const aclBoolArray *outputMask,
                                                   aclTensor *gradInput,
                                                   aclTensor *gradGammaOut,
                                                   aclTensor *gradBetaOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnGroupNormBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnGroupNormBackward(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_BACKWARD_H */
