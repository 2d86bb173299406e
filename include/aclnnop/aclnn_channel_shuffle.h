// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CHANNEL_SHUFFLE_H
#define ACLSIM_ACLNNOP_ACLNN_CHANNEL_SHUFFLE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self` with its channels, which form `groups` groups, taken from each group in turn.
aclnnStatus aclnnChannelShuffleGetWorkspaceSize(const aclTensor *self,
                                                int64_t groups,
                                                aclTensor *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnChannelShuffleGetWorkspaceSize` planned.
aclnnStatus aclnnChannelShuffle(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CHANNEL_SHUFFLE_H */
