// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `input` at the height and width `outputSize`, through a triangle filter. Positive scales are the
// ratios of the lengths.
aclnnStatus aclnnUpsampleBilinear2dAAGetWorkspaceSize(const aclTensor *input,
                                                      const aclIntArray *outputSize,
                                                      bool alignCorners,
                                                      double scalesH,
                                                      double scalesW,
                                                      aclTensor *out,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleBilinear2dAAGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleBilinear2dAA(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR2D_AA_H */
