// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INPLACE_ADD_RMS_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_INPLACE_ADD_RMS_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnAddRmsNorm` with the result in `x1Ref` and the sum in `x2Ref`.
aclnnStatus aclnnInplaceAddRmsNormGetWorkspaceSize(aclTensor *x1Ref,
                                                   aclTensor *x2Ref,
                                                   const aclTensor *gamma,
                                                   double epsilon,
                                                   const aclTensor *rstdOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnInplaceAddRmsNormGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceAddRmsNorm(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INPLACE_ADD_RMS_NORM_H */
