// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H
#define ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `y = x @ weight + bias` for each group. `groupType` says that the groups are separate tensors (-1), or divide
// the rows of `x` (0) or the summed axis (2); `groupListOptional` has their ends. INT8 factors are followed by
// `scale`, and an integer weight alone stands for `(weight + antiquantOffset) * antiquantScale`.
aclnnStatus aclnnGroupedMatmulV3GetWorkspaceSize(const aclTensorList *x,
                                                 const aclTensorList *weight,
                                                 const aclTensorList *biasOptional,
                                                 const aclTensorList *scaleOptional,
                                                 const aclTensorList *offsetOptional,
                                                 const aclTensorList *antiquantScaleOptional,
                                                 const aclTensorList *antiquantOffsetOptional,
                                                 const aclTensor *groupListOptional,
                                                 int64_t splitItem,
                                                 int64_t groupType,
                                                 const aclTensorList *y,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnGroupedMatmulV3GetWorkspaceSize` planned.
aclnnStatus aclnnGroupedMatmulV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V3_H */
