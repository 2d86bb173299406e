// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_QR_H
#define ACLSIM_ACLNNOP_ACLNN_QR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `Q @ R = self`, with orthonormal columns and an upper triangle. Without `some`, `Q` is square.
// A null gives 561103.
aclnnStatus aclnnQrGetWorkspaceSize(const aclTensor *self,
                                    bool some,
                                    aclTensor *Q,
                                    aclTensor *R,
                                    uint64_t *workspaceSize,
                                    aclOpExecutor **executor);

// Queues the work that `aclnnQrGetWorkspaceSize` planned.
aclnnStatus aclnnQr(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_QR_H */
