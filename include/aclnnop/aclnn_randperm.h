// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RANDPERM_H
#define ACLSIM_ACLNNOP_ACLNN_RANDPERM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans filling `out` with the numbers below `n` in a random order. A null gives 561103.
aclnnStatus aclnnRandpermGetWorkspaceSize(int64_t n,
                                          int64_t seed,
                                          int64_t offset,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnRandpermGetWorkspaceSize` planned.
aclnnStatus aclnnRandperm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RANDPERM_H */
