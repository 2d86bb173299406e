// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LAYER_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_LAYER_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans what `aclnnLayerNorm` does, with the mean and `rstd` always computed as FLOAT.
aclnnStatus aclnnFastLayerNormGetWorkspaceSize(const aclTensor *input,
                                               const aclIntArray *normalizedShape,
                                               const aclTensor *weightOptional,
                                               const aclTensor *biasOptional,
                                               double eps,
                                               aclTensor *out,
                                               aclTensor *meanOutOptional,
                                               aclTensor *rstdOutOptional,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnFastLayerNormGetWorkspaceSize` planned.
aclnnStatus aclnnFastLayerNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = (input - mean) * rstd * weight + bias`, where `rstd = 1 / sqrt(variance + eps)` over the last axes,
// whose lengths are `normalizedShape`.
aclnnStatus aclnnLayerNormGetWorkspaceSize(const aclTensor *input,
                                           const aclIntArray *normalizedShape,
                                           const aclTensor *weightOptional,
                                           const aclTensor *biasOptional,
                                           double eps,
                                           aclTensor *out,
                                           aclTensor *meanOutOptional,
                                           aclTensor *rstdOutOptional,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnLayerNormGetWorkspaceSize` planned.
aclnnStatus aclnnLayerNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans what `aclnnLayerNorm` does. `implMode` is 0 for precision, 1 for speed, or 2 to stay in FLOAT16.
aclnnStatus aclnnLayerNormWithImplModeGetWorkspaceSize(const aclTensor *input,
                                                       const aclIntArray *normalizedShape,
                                                       const aclTensor *weightOptional,
                                                       const aclTensor *biasOptional,
                                                       double eps,
                                                       aclTensor *out,
                                                       aclTensor *meanOutOptional,
                                                       aclTensor *rstdOutOptional,
                                                       int32_t implMode,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnLayerNormWithImplModeGetWorkspaceSize` planned.
aclnnStatus aclnnLayerNormWithImplMode(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LAYER_NORM_H */
