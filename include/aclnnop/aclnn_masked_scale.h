// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MASKED_SCALE_H
#define ACLSIM_ACLNNOP_ACLNN_MASKED_SCALE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self * mask * scale`.
aclnnStatus aclnnMaskedScaleGetWorkspaceSize(const aclTensor *self,
                                             const aclTensor *mask,
                                             float scale,
                                             aclTensor *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnMaskedScaleGetWorkspaceSize` planned.
aclnnStatus aclnnMaskedScale(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MASKED_SCALE_H */
