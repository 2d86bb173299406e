// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_HEAVISIDE_H
#define ACLSIM_ACLNNOP_ACLNN_HEAVISIDE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = 1 where `input` is positive, `values` where it is 0, and 0 elsewhere, with broadcasting.
aclnnStatus aclnnHeavisideGetWorkspaceSize(const aclTensor *input,
                                           const aclTensor *values,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnHeavisideGetWorkspaceSize` planned.
aclnnStatus aclnnHeaviside(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_HEAVISIDE_H */
