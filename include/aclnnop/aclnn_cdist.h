// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CDIST_H
#define ACLSIM_ACLNNOP_ACLNN_CDIST_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i][j]` = the distance between row `i` of `x1` and row `j` of `x2`, with their batches broadcast.
aclnnStatus aclnnCdistGetWorkspaceSize(const aclTensor *x1,
                                       const aclTensor *x2,
                                       float p,
                                       int64_t compute_mode,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnCdistGetWorkspaceSize` planned.
aclnnStatus aclnnCdist(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CDIST_H */
