// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_V2_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnUpsampleNearest1d`, with `scaleL`, if it is positive, as the ratio of the lengths.
aclnnStatus aclnnUpsampleNearest1dV2GetWorkspaceSize(const aclTensor *self,
                                                     const aclIntArray *outputSize,
                                                     float scaleL,
                                                     aclTensor *out,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleNearest1dV2GetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleNearest1dV2(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_1D_V2_H */
