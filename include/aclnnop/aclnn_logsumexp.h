// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LOGSUMEXP_H
#define ACLSIM_ACLNNOP_ACLNN_LOGSUMEXP_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = log(sum(exp(self)))` along `dim`, or along all axes if there are none.
aclnnStatus aclnnLogSumExpGetWorkspaceSize(const aclTensor *self,
                                           const aclIntArray *dim,
                                           bool keepDim,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnLogSumExpGetWorkspaceSize` planned.
aclnnStatus aclnnLogSumExp(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LOGSUMEXP_H */
