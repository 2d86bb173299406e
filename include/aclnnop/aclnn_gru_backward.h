// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GRU_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_GRU_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnGRU` for its input, first states and parameters, given `dy` and `dh` for its results.
// `batchSizes` must be null.
aclnnStatus aclnnGRUBackwardGetWorkspaceSize(const aclTensor *input,
                                             const aclTensorList *params,
                                             const aclTensor *hx,
                                             const aclTensor *dy,
                                             const aclTensor *dh,
                                             const aclTensorList *r,
                                             const aclTensorList *z,
                                             const aclTensorList *n,
                                             const aclTensorList *hn,
                                             const aclTensorList *h,
                                             const aclTensor *batchSizes,
                                             bool hasBias,
                                             int64_t numLayers,
                                             bool bidirection,
                                             bool batchFirst,
                                             aclTensor *dxOut,
                                             aclTensor *dhPrevOut,
                                             aclTensorList *dparamsOut,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnGRUBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnGRUBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GRU_BACKWARD_H */
