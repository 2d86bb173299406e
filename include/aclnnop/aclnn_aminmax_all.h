// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_AMINMAX_ALL_H
#define ACLSIM_ACLNNOP_ACLNN_AMINMAX_ALL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the smallest and the largest element of `self`.
aclnnStatus aclnnAminmaxAllGetWorkspaceSize(const aclTensor *self,
                                            aclTensor *minOut,
                                            aclTensor *maxOut,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnAminmaxAllGetWorkspaceSize` planned.
aclnnStatus aclnnAminmaxAll(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_AMINMAX_ALL_H */
