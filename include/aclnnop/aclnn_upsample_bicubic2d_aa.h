// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BICUBIC2D_AA_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BICUBIC2D_AA_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `x` at the height and width `outputSize`, through a cubic filter. Positive scales are the ratios of
// the lengths.
aclnnStatus aclnnUpsampleBicubic2dAAGetWorkspaceSize(const aclTensor *x,
                                                     const aclIntArray *outputSize,
                                                     bool alignCorners,
                                                     double scalesH,
                                                     double scalesW,
                                                     aclTensor *out,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleBicubic2dAAGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleBicubic2dAA(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BICUBIC2D_AA_H */
