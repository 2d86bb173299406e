// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GEMMA_RMS_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_GEMMA_RMS_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnRmsNorm` with `1 + gamma` for `gamma`.
aclnnStatus aclnnGemmaRmsNormGetWorkspaceSize(const aclTensor *x,
                                              const aclTensor *gamma,
                                              double epsilon,
                                              const aclTensor *yOut,
                                              const aclTensor *rstdOut,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnGemmaRmsNormGetWorkspaceSize` planned.
aclnnStatus aclnnGemmaRmsNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GEMMA_RMS_NORM_H */
