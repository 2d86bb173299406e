// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = (self - meanOut) * rstdOut * gamma + beta`, with a mean and a variance for each of the `group` groups
// of channels in each of the `N` samples. `gamma` and `beta` have a value for each of the `C` channels.
aclnnStatus aclnnGroupNormGetWorkspaceSize(const aclTensor *self,
                                           const aclTensor *gamma,
                                           const aclTensor *beta,
                                           int64_t N,
                                           int64_t C,
                                           int64_t HxW,
                                           int64_t group,
                                           double eps,
                                           aclTensor *out,
                                           aclTensor *meanOut,
                                           aclTensor *rstdOut,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnGroupNormGetWorkspaceSize` planned.
aclnnStatus aclnnGroupNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_H */
