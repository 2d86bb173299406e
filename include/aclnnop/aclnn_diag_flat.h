// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DIAG_FLAT_H
#define ACLSIM_ACLNNOP_ACLNN_DIAG_FLAT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = a square of zeros with the elements of `self` on a `diagonal`. A null gives 561103.
aclnnStatus aclnnDiagFlatGetWorkspaceSize(const aclTensor *self,
                                          int64_t diagonal,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnDiagFlatGetWorkspaceSize` planned.
aclnnStatus aclnnDiagFlat(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DIAG_FLAT_H */
