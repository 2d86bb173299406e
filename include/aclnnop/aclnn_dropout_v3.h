// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DROPOUT_V3_H
#define ACLSIM_ACLNNOP_ACLNN_DROPOUT_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans dropping each element of `input` with probability `p`, and dividing the others by `1 - p`. `maskOut` says
// which were kept. `optionalNoiseShape` must be null.
aclnnStatus aclnnDropoutV3GetWorkspaceSize(const aclTensor *input,
                                           const aclTensor *optionalNoiseShape,
                                           double p,
                                           int64_t seed,
                                           int64_t offset,
                                           aclTensor *out,
                                           aclTensor *maskOut,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnDropoutV3GetWorkspaceSize` planned.
aclnnStatus aclnnDropoutV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DROPOUT_V3_H */
