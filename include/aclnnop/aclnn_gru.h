// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GRU_H
#define ACLSIM_ACLNNOP_ACLNN_GRU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `numLayers` layers of GRU over `input`, from the states `hx` or from zeros. With `train`, the lists get each
// step's gates and state for the gradient. `batchSizes` must be null, and `dropout` is not used.
aclnnStatus aclnnGRUGetWorkspaceSize(const aclTensor *input,
                                     const aclTensorList *params,
                                     const aclTensor *hx,
                                     const aclTensor *batchSizes,
                                     bool hasBias,
                                     int64_t numLayers,
                                     double dropout,
                                     bool train,
                                     bool bidirection,
                                     bool batchFirst,
                                     aclTensor *output,
                                     aclTensor *hy,
                                     aclTensorList *rOut,
                                     aclTensorList *zOut,
                                     aclTensorList *nOut,
                                     aclTensorList *hnOut,
                                     aclTensorList *hOut,
                                     uint64_t *workspaceSize,
                                     aclOpExecutor **executor);

// Queues the work that `aclnnGRUGetWorkspaceSize` planned.
aclnnStatus aclnnGRU(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GRU_H */
