// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_EMBEDDING_DENSE_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_EMBEDDING_DENSE_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans row `w` of `out` = the sum of the rows of `grad` whose index is `w`, or their mean with `scaleGradByFreq`.
// Row `paddingIdx`, if there is one, is zero.
aclnnStatus aclnnEmbeddingDenseBackwardGetWorkspaceSize(const aclTensor *grad,
                                                        const aclTensor *indices,
                                                        uint64_t numWeights,
                                                        uint64_t paddingIdx,
                                                        bool scaleGradByFreq,
                                                        const aclTensor *out,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnEmbeddingDenseBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnEmbeddingDenseBackward(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_EMBEDDING_DENSE_BACKWARD_H */
