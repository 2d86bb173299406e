// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SLICE_V2_H
#define ACLSIM_ACLNNOP_ACLNN_SLICE_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnSlice` along each of `axes`, with its value of `starts`, `ends` and `steps`.
aclnnStatus aclnnSliceV2GetWorkspaceSize(const aclTensor *self,
                                         const aclIntArray *starts,
                                         const aclIntArray *ends,
                                         const aclIntArray *axes,
                                         const aclIntArray *steps,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnSliceV2GetWorkspaceSize` planned.
aclnnStatus aclnnSliceV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SLICE_V2_H */
