// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SLICE_H
#define ACLSIM_ACLNNOP_ACLNN_SLICE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = every `step`th slice of `self` along `dim`, from `start` up to `end`. Both may count from the end, and
// are clamped to the axis.
aclnnStatus aclnnSliceGetWorkspaceSize(const aclTensor *self,
                                       int64_t dim,
                                       int64_t start,
                                       int64_t end,
                                       int64_t step,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnSliceGetWorkspaceSize` planned.
aclnnStatus aclnnSlice(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SLICE_H */
