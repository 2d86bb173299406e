// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_EMBEDDING_BAG_H
#define ACLSIM_ACLNNOP_ACLNN_EMBEDDING_BAG_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `output[i]` = the sum (`mode` 0), mean (1) or maximum of the rows of `weight` that `indices` picks from
// `offsets[i]` on, without row `paddingIdx`. The other outputs are for the backward pass.
aclnnStatus aclnnEmbeddingBagGetWorkspaceSize(const aclTensor *weight,
                                              const aclTensor *indices,
                                              const aclTensor *offsets,
                                              bool scaleGradByFreq,
                                              int64_t mode,
                                              bool sparse,
                                              const aclTensor *perSampleWeights,
                                              bool includeLastOffset,
                                              int64_t paddingIdx,
                                              aclTensor *output,
                                              aclTensor *offset2bag,
                                              aclTensor *bagSize,
                                              aclTensor *maxIndices,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnEmbeddingBagGetWorkspaceSize` planned.
aclnnStatus aclnnEmbeddingBag(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_EMBEDDING_BAG_H */
