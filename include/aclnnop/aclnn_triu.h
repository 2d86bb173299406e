// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRIU_H
#define ACLSIM_ACLNNOP_ACLNN_TRIU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans zeros below the `diagonal`th diagonal of the last two axes of `selfRef`.
aclnnStatus aclnnInplaceTriuGetWorkspaceSize(aclTensor *selfRef,
                                             int64_t diagonal,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnInplaceTriuGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceTriu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = `self`, with zeros below the `diagonal`th diagonal of its last two axes.
aclnnStatus aclnnTriuGetWorkspaceSize(const aclTensor *self,
                                      int64_t diagonal,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnTriuGetWorkspaceSize` planned.
aclnnStatus aclnnTriu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRIU_H */
