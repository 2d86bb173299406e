// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRIL_H
#define ACLSIM_ACLNNOP_ACLNN_TRIL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans zeros above the `diagonal`th diagonal of the last two axes of `selfRef`.
aclnnStatus aclnnInplaceTrilGetWorkspaceSize(const aclTensor *selfRef,
                                             int64_t diagonal,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnInplaceTrilGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceTril(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = `self`, with zeros above the `diagonal`th diagonal of its last two axes.
aclnnStatus aclnnTrilGetWorkspaceSize(const aclTensor *self,
                                      int64_t diagonal,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnTrilGetWorkspaceSize` planned.
aclnnStatus aclnnTril(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRIL_H */
