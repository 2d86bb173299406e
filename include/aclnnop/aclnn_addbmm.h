// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADDBMM_H
#define ACLSIM_ACLNNOP_ACLNN_ADDBMM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = beta * self + alpha * sum(batch1[i] @ batch2[i])`, with `self` and the batches broadcast.
aclnnStatus aclnnAddbmmGetWorkspaceSize(const aclTensor *self,
                                        const aclTensor *batch1,
                                        const aclTensor *batch2,
                                        const aclScalar *beta,
                                        const aclScalar *alpha,
                                        aclTensor *out,
                                        int8_t cubeMathType,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnAddbmmGetWorkspaceSize` planned.
aclnnStatus aclnnAddbmm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef = beta * selfRef + alpha * sum(batch1[i] @ batch2[i])`.
aclnnStatus aclnnInplaceAddbmmGetWorkspaceSize(aclTensor *selfRef,
                                               const aclTensor *batch1,
                                               const aclTensor *batch2,
                                               const aclScalar *beta,
                                               const aclScalar *alpha,
                                               int8_t cubeMathType,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnInplaceAddbmmGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceAddbmm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADDBMM_H */
