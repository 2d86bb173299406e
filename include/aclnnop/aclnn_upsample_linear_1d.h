// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_LINEAR_1D_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_LINEAR_1D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self`, of shape `[N, C, L]`, at the length `outputSize`. A `scale` that is not negative is the ratio
// of the lengths.
aclnnStatus aclnnUpsampleLinear1dGetWorkspaceSize(const aclTensor *self,
                                                  const aclIntArray *outputSize,
                                                  bool alignCorners,
                                                  double scale,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleLinear1dGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleLinear1d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_LINEAR_1D_H */
