// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INTERLEAVE_ROPE_H
#define ACLSIM_ACLNNOP_ACLNN_INTERLEAVE_ROPE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnRotaryPositionEmbedding` in mode 3, for `[B, N, S, 64]`.
aclnnStatus aclnnInterleaveRopeGetWorkspaceSize(const aclTensor *x,
                                                const aclTensor *cos,
                                                const aclTensor *sin,
                                                aclTensor *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInterleaveRopeGetWorkspaceSize` planned.
aclnnStatus aclnnInterleaveRope(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INTERLEAVE_ROPE_H */
