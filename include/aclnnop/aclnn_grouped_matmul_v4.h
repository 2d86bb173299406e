// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V4_H
#define ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V4_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnGroupedMatmulV3` with scales for the rows. `groupListType` 1 lists counts, and 2 pairs of a group and
// its count. `actType` applies ReLU (1), GELU by tanh (2), the fast GELU (4) or SiLU (5) to a scaled product.
aclnnStatus aclnnGroupedMatmulV4GetWorkspaceSize(const aclTensorList *x,
                                                 const aclTensorList *weight,
                                                 const aclTensorList *biasOptional,
                                                 const aclTensorList *scaleOptional,
                                                 const aclTensorList *offsetOptional,
                                                 const aclTensorList *antiquantScaleOptional,
                                                 const aclTensorList *antiquantOffsetOptional,
                                                 const aclTensorList *perTokenScaleOptional,
                                                 const aclTensor *groupListOptional,
                                                 const aclTensorList *activationInputOptional,
                                                 const aclTensorList *activationQuantScaleOptional,
                                                 const aclTensorList *activationQuantOffsetOptional,
                                                 int64_t splitItem,
                                                 int64_t groupType,
                                                 int64_t groupListType,
                                                 int64_t actType,
                                                 aclTensorList *out,
                                                 aclTensorList *activationFeatureOutOptional,
                                                 aclTensorList *dynQuantScaleOutOptional,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnGroupedMatmulV4GetWorkspaceSize` planned.
aclnnStatus aclnnGroupedMatmulV4(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GROUPED_MATMUL_V4_H */
