// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H
#define ACLSIM_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self` with borders of `value`. `pad` holds the widths before and after each axis, from the last axis
// on; a negative one cuts.
aclnnStatus aclnnConstantPadNdGetWorkspaceSize(const aclTensor *self,
                                               const aclIntArray *pad,
                                               const aclScalar *value,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnConstantPadNdGetWorkspaceSize` planned.
aclnnStatus aclnnConstantPadNd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H */
