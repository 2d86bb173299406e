// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SCATTER_ADD_H
#define ACLSIM_ACLNNOP_ACLNN_SCATTER_ADD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self`, with each `src[i]` added at position `i` with the coordinate on `dim` replaced by `index[i]`.
aclnnStatus aclnnScatterAddGetWorkspaceSize(const aclTensor *self,
                                            int64_t dim,
                                            const aclTensor *index,
                                            const aclTensor *src,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnScatterAddGetWorkspaceSize` planned.
aclnnStatus aclnnScatterAdd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SCATTER_ADD_H */
