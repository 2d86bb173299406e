// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_STRIDED_SLICE_H
#define ACLSIM_ACLNNOP_ACLNN_STRIDED_SLICE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self[begin[0]:end[0]:strides[0], ...]`. Bit `i` of a mask leaves out the begin or the end of entry `i`,
// or makes it an ellipsis, a new axis or the single index `begin[i]`.
aclnnStatus aclnnStridedSliceGetWorkspaceSize(const aclTensor *self,
                                              const aclIntArray *begin,
                                              const aclIntArray *end,
                                              const aclIntArray *strides,
                                              int64_t beginMask,
                                              int64_t endMask,
                                              int64_t ellipsisMask,
                                              int64_t newAxisMask,
                                              int64_t shrinkAxisMask,
                                              aclTensor *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnStridedSliceGetWorkspaceSize` planned.
aclnnStatus aclnnStridedSlice(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_STRIDED_SLICE_H */
