// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADD_LAYER_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_ADD_LAYER_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the layer norm of `x1 + x2 + biasOptional` over the axes of `gamma`. With `additionalOutput`, `xOut` gets that
// sum.
aclnnStatus aclnnAddLayerNormGetWorkspaceSize(const aclTensor *x1,
                                              const aclTensor *x2,
                                              const aclTensor *gamma,
                                              const aclTensor *beta,
                                              const aclTensor *biasOptional,
                                              double epsilon,
                                              bool additionalOutput,
                                              const aclTensor *yOut,
                                              const aclTensor *meanOut,
                                              const aclTensor *rstdOut,
                                              const aclTensor *xOut,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnAddLayerNormGetWorkspaceSize` planned.
aclnnStatus aclnnAddLayerNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADD_LAYER_NORM_H */
