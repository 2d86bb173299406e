// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BINCOUNT_H
#define ACLSIM_ACLNNOP_ACLNN_BINCOUNT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i]` = how often `self` holds `i`, or the sum of the `weights` at those positions.
aclnnStatus aclnnBincountGetWorkspaceSize(const aclTensor *self,
                                          const aclTensor *weights,
                                          int64_t minlength,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnBincountGetWorkspaceSize` planned.
aclnnStatus aclnnBincount(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BINCOUNT_H */
