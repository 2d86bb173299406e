// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_3D_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_3D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self` at the depth, height and width `outputSize`. Positive scales are the ratios of the lengths.
aclnnStatus aclnnUpsampleNearest3dGetWorkspaceSize(const aclTensor *self,
                                                   const aclIntArray *outputSize,
                                                   double scalesD,
                                                   double scalesH,
                                                   double scalesW,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleNearest3dGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleNearest3d(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_NEAREST_3D_H */
