// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BADDBMM_H
#define ACLSIM_ACLNNOP_ACLNN_BADDBMM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = beta * self[i] + alpha * (batch1[i] @ batch2[i])`, with `self` and `batch2` broadcast.
aclnnStatus aclnnBaddbmmGetWorkspaceSize(const aclTensor *self,
                                         const aclTensor *batch1,
                                         const aclTensor *batch2,
                                         const aclScalar *beta,
                                         const aclScalar *alpha,
                                         aclTensor *out,
                                         int8_t cubeMathType,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnBaddbmmGetWorkspaceSize` planned.
aclnnStatus aclnnBaddbmm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef[i] = beta * selfRef[i] + alpha * (batch1[i] @ batch2[i])`.
aclnnStatus aclnnInplaceBaddbmmGetWorkspaceSize(const aclTensor *selfRef,
                                                const aclTensor *batch1,
                                                const aclTensor *batch2,
                                                const aclScalar *beta,
                                                const aclScalar *alpha,
                                                int8_t cubeMathType,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInplaceBaddbmmGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceBaddbmm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BADDBMM_H */
