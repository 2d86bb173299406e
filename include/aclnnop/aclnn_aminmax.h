// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_AMINMAX_H
#define ACLSIM_ACLNNOP_ACLNN_AMINMAX_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the smallest and the largest elements of `self` along `dim`.
aclnnStatus aclnnAminmaxGetWorkspaceSize(const aclTensor *self,
                                         const aclIntArray *dim,
                                         bool keepDim,
                                         aclTensor *minOut,
                                         aclTensor *maxOut,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnAminmaxGetWorkspaceSize` planned.
aclnnStatus aclnnAminmax(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_AMINMAX_H */
