// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR_2D_H
#define ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR_2D_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self` at the height and width `outputSize`. Positive scales are the ratios of the lengths.
// A null gives 561103. A null `outputSize` gives 161002.
aclnnStatus aclnnUpsampleBilinear2dGetWorkspaceSize(const aclTensor *self,
                                                    const aclIntArray *outputSize,
                                                    bool alignCorners,
                                                    double scalesH,
                                                    double scalesW,
                                                    aclTensor *out,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnUpsampleBilinear2dGetWorkspaceSize` planned.
aclnnStatus aclnnUpsampleBilinear2d(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UPSAMPLE_BILINEAR_2D_H */
