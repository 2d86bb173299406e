// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_H
#define ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnGroupedMatmulV2` with a tensor of `weight` for each group, and rows divided if `x` or `y` is one tensor.
aclnnStatus aclnnGroupedMatmulGetWorkspaceSize(const aclTensorList *x,
                                               const aclTensorList *weight,
                                               const aclTensorList *biasOptional,
                                               const aclTensorList *scaleOptional,
                                               const aclTensorList *offsetOptional,
                                               const aclTensorList *antiquantScaleOptional,
                                               const aclTensorList *antiquantOffsetOptional,
                                               const aclIntArray *groupListOptional,
                                               int64_t splitItem,
                                               const aclTensorList *y,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnGroupedMatmulGetWorkspaceSize` planned.
aclnnStatus aclnnGroupedMatmul(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_H */
