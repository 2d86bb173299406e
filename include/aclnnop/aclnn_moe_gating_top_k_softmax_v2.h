// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_SOFTMAX_V2_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_SOFTMAX_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnMoeGatingTopKSoftmax` without the numbering. With `renorm` 1 the softmax is that of the chosen values.
aclnnStatus aclnnMoeGatingTopKSoftmaxV2GetWorkspaceSize(const aclTensor *x,
                                                        const aclTensor *finishedOptional,
                                                        int64_t k,
                                                        int64_t renorm,
                                                        bool outputSoftmaxResultFlag,
                                                        const aclTensor *yOut,
                                                        const aclTensor *expertIdxOut,
                                                        const aclTensor *softmaxResultOutOptional,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnMoeGatingTopKSoftmaxV2GetWorkspaceSize` planned.
aclnnStatus aclnnMoeGatingTopKSoftmaxV2(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_GATING_TOP_K_SOFTMAX_V2_H */
