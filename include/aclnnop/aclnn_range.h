// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RANGE_H
#define ACLSIM_ACLNNOP_ACLNN_RANGE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = start + i * step`, for the values up to and including `end`. A null gives 561103.
aclnnStatus aclnnRangeGetWorkspaceSize(const aclScalar *start,
                                       const aclScalar *end,
                                       const aclScalar *step,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnRangeGetWorkspaceSize` planned.
aclnnStatus aclnnRange(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RANGE_H */
