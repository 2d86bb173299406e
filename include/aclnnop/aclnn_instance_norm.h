// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INSTANCE_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_INSTANCE_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `y = (x - mean) / sqrt(variance + eps) * gamma + beta`, with a mean and a variance for each channel of each
// image. `dataFormat` is "NCHW" or "NHWC".
aclnnStatus aclnnInstanceNormGetWorkspaceSize(const aclTensor *x,
                                              const aclTensor *gamma,
                                              const aclTensor *beta,
                                              const char *dataFormat,
                                              double eps,
                                              aclTensor *y,
                                              aclTensor *mean,
                                              aclTensor *variance,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnInstanceNormGetWorkspaceSize` planned.
aclnnStatus aclnnInstanceNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INSTANCE_NORM_H */
