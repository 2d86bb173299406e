// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DROPOUT_H
#define ACLSIM_ACLNNOP_ACLNN_DROPOUT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans dropping each element of `input` with probability `p`, and dividing the others by `1 - p`. `maskOut` says
// which were kept. It is not written if `p` is 0 or 1, or without `train`.
aclnnStatus aclnnDropoutGetWorkspaceSize(const aclTensor *input,
                                         double p,
                                         bool train,
                                         int64_t seed,
                                         int64_t offset,
                                         aclTensor *out,
                                         aclTensor *maskOut,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnDropoutGetWorkspaceSize` planned.
aclnnStatus aclnnDropout(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DROPOUT_H */
