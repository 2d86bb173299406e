// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RMS_NORM_QUANT_H
#define ACLSIM_ACLNNOP_ACLNN_RMS_NORM_QUANT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `y = round((rms_norm(x, gamma) + beta) / scale + offset)` along the last axis.
aclnnStatus aclnnRmsNormQuantGetWorkspaceSize(const aclTensor *x,
                                              const aclTensor *gamma,
                                              const aclTensor *beta,
                                              const aclTensor *scale,
                                              const aclTensor *offset,
                                              double epsilon,
                                              aclTensor *y,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnRmsNormQuantGetWorkspaceSize` planned.
aclnnStatus aclnnRmsNormQuant(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RMS_NORM_QUANT_H */
