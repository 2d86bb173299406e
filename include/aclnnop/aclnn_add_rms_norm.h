// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `xOut = x1 + x2` and `yOut = xOut * rstdOut * gamma`, where `rstdOut = 1 / sqrt(mean(xOut^2) + epsilon)` over
// the axes of `gamma`. With a null `rstdOut`, `xOut` may be null too, and `gamma` is one row of a matrix.
aclnnStatus aclnnAddRmsNormGetWorkspaceSize(const aclTensor *x1,
                                            const aclTensor *x2,
                                            const aclTensor *gamma,
                                            double epsilon,
                                            aclTensor *yOut,
                                            aclTensor *rstdOut,
                                            aclTensor *xOut,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnAddRmsNormGetWorkspaceSize` planned.
aclnnStatus aclnnAddRmsNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_H */
