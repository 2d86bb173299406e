// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ARANGE_H
#define ACLSIM_ACLNNOP_ACLNN_ARANGE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = start + i * step`, for the values that come before `end`.
aclnnStatus aclnnArangeGetWorkspaceSize(const aclScalar *start,
                                        const aclScalar *end,
                                        const aclScalar *step,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnArangeGetWorkspaceSize` planned.
aclnnStatus aclnnArange(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ARANGE_H */
