// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RMS_NORM_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_RMS_NORM_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnRmsNorm` by `x` and by `gamma`.
aclnnStatus aclnnRmsNormGradGetWorkspaceSize(const aclTensor *dy,
                                             const aclTensor *x,
                                             const aclTensor *rstd,
                                             const aclTensor *gamma,
                                             const aclTensor *dxOut,
                                             const aclTensor *dgammaOut,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnRmsNormGradGetWorkspaceSize` planned.
aclnnStatus aclnnRmsNormGrad(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RMS_NORM_GRAD_H */
