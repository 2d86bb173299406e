// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_ERFC_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_ERFC_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = 1 - erf(x[i])`.
aclnnStatus aclnnForeachErfcGetWorkspaceSize(const aclTensorList *x,
                                             const aclTensorList *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnForeachErfcGetWorkspaceSize` planned.
aclnnStatus aclnnForeachErfc(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_ERFC_H */
