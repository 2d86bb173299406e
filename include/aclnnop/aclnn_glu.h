// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GLU_H
#define ACLSIM_ACLNNOP_ACLNN_GLU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = a * sigmoid(b)`, where `a` and `b` are the halves of `self` along `dim`.
aclnnStatus aclnnGluGetWorkspaceSize(const aclTensor *self,
                                     int64_t dim,
                                     const aclTensor *out,
                                     uint64_t *workspaceSize,
                                     aclOpExecutor **executor);

// Queues the work that `aclnnGluGetWorkspaceSize` planned.
aclnnStatus aclnnGlu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GLU_H */
