// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LINALG_QR_H
#define ACLSIM_ACLNNOP_ACLNN_LINALG_QR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `Q @ R = self`, with orthonormal columns and an upper triangle. `mode` is 0 for as few columns as are needed,
// 1 for a square `Q`, or 2 for `R` alone. A null gives 561103.
aclnnStatus aclnnLinalgQrGetWorkspaceSize(const aclTensor *self,
                                          int64_t mode,
                                          aclTensor *Q,
                                          aclTensor *R,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnLinalgQrGetWorkspaceSize` planned.
aclnnStatus aclnnLinalgQr(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LINALG_QR_H */
