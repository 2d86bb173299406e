// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LAYER_NORM_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_LAYER_NORM_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnLayerNorm` by its input, its weight and its bias, as far as `outputMask` asks for them.
aclnnStatus aclnnLayerNormBackwardGetWorkspaceSize(const aclTensor *gradOut,
                                                   const aclTensor *input,
                                                   const aclIntArray *normalizedShape,
                                                   const aclTensor *mean,
                                                   const aclTensor *rstd,
                                                   const aclTensor *weightOptional,
                                                   const aclTensor *biasOptional,
                                                   const aclBoolArray *outputMask,
                                                   aclTensor *gradInputOut,
                                                   aclTensor *gradWeightOut,
                                                   aclTensor *gradBiasOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnLayerNormBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnLayerNormBackward(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LAYER_NORM_BACKWARD_H */
