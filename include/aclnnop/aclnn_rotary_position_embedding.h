// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_H
#define ACLSIM_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = x * cos + turned(x) * sin`, where each pair `(a, b)` of a row turns into `(-b, a)`. `mode` pairs the
// halves (0), neighbours (1) or the quarters of each half (2), or first moves neighbours into the two halves (3).
aclnnStatus aclnnRotaryPositionEmbeddingGetWorkspaceSize(const aclTensor *x,
                                                         const aclTensor *cos,
                                                         const aclTensor *sin,
                                                         int64_t mode,
                                                         aclTensor *out,
                                                         uint64_t *workspaceSize,
                                                         aclOpExecutor **executor);

// Queues the work that `aclnnRotaryPositionEmbeddingGetWorkspaceSize` planned.
aclnnStatus aclnnRotaryPositionEmbedding(void *workspace,
                                         uint64_t workspaceSize,
                                         aclOpExecutor *executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_H */
