// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_SILU_H
#define ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_SILU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = silu((self - meanOut) * rstdOut * gamma + beta)`, with statistics for each of the `group` groups of
// channels in each sample.
aclnnStatus aclnnGroupNormSiluGetWorkspaceSize(const aclTensor *self,
                                               const aclTensor *gamma,
                                               const aclTensor *beta,
                                               int64_t group,
                                               double eps,
                                               aclTensor *out,
                                               aclTensor *meanOut,
                                               aclTensor *rstdOut,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnGroupNormSiluGetWorkspaceSize` planned.
aclnnStatus aclnnGroupNormSilu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnGroupNormSilu`, or without `activateSilu` only its norm.
aclnnStatus aclnnGroupNormSiluV2GetWorkspaceSize(const aclTensor *self,
                                                 const aclTensor *gamma,
                                                 const aclTensor *beta,
                                                 int64_t group,
                                                 double eps,
                                                 bool activateSilu,
                                                 aclTensor *out,
                                                 aclTensor *meanOut,
                                                 aclTensor *rstdOut,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnGroupNormSiluV2GetWorkspaceSize` planned.
aclnnStatus aclnnGroupNormSiluV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GROUP_NORM_SILU_H */
