// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_REFLECTION_PAD1D_H
#define ACLSIM_ACLNNOP_ACLNN_REFLECTION_PAD1D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self` with `padding[0]` elements before its last axis and `padding[1]` after it, mirrored at the
// ends.
aclnnStatus aclnnReflectionPad1dGetWorkspaceSize(const aclTensor *self,
                                                 const aclIntArray *padding,
                                                 aclTensor *out,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnReflectionPad1dGetWorkspaceSize` planned.
aclnnStatus aclnnReflectionPad1d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_REFLECTION_PAD1D_H */
