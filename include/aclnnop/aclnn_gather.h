// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GATHER_H
#define ACLSIM_ACLNNOP_ACLNN_GATHER_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = self[i]` for each position `i` of `index`, with the coordinate on `dim` replaced by `index[i]`.
aclnnStatus aclnnGatherGetWorkspaceSize(const aclTensor *self,
                                        int64_t dim,
                                        const aclTensor *index,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnGatherGetWorkspaceSize` planned.
aclnnStatus aclnnGather(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GATHER_H */
