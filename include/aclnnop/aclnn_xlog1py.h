// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_XLOG1PY_H
#define ACLSIM_ACLNNOP_ACLNN_XLOG1PY_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `z = x * ln(1 + y)`, with broadcasting. It is 0 where `x` is 0 and `y` is not NaN.
aclnnStatus aclnnXlog1pyGetWorkspaceSize(const aclTensor *x,
                                         const aclTensor *y,
                                         const aclTensor *z,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnXlog1pyGetWorkspaceSize` planned.
aclnnStatus aclnnXlog1py(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_XLOG1PY_H */
