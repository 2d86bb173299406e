// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradient of `aclnnRotaryPositionEmbedding` by `x`, and with `xOptional` also those by `cos` and `sin`.
aclnnStatus aclnnRotaryPositionEmbeddingGradGetWorkspaceSize(const aclTensor *dy,
                                                             const aclTensor *cos,
                                                             const aclTensor *sin,
                                                             const aclTensor *xOptional,
                                                             int64_t mode,
                                                             const aclTensor *dxOut,
                                                             const aclTensor *dcosOut,
                                                             const aclTensor *dsinOut,
                                                             uint64_t *workspaceSize,
                                                             aclOpExecutor **executor);

// Queues the work that `aclnnRotaryPositionEmbeddingGradGetWorkspaceSize` planned.
aclnnStatus aclnnRotaryPositionEmbeddingGrad(void *workspace,
                                             uint64_t workspaceSize,
                                             aclOpExecutor *executor,
                                             aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ROTARY_POSITION_EMBEDDING_GRAD_H */
