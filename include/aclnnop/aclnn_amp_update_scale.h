// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H
#define ACLSIM_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the next scale: times `backoffFactor` if `foundInf` is not 0, and times `growthFactor`, if that is finite,
// after `growthInterval` steps in a row without. The tracker counts those steps. The outputs may be the inputs.
aclnnStatus aclnnAmpUpdateScaleGetWorkspaceSize(const aclTensor *currentScale,
                                                const aclTensor *growthTracker,
                                                const aclTensor *foundInf,
                                                double growthFactor,
                                                double backoffFactor,
                                                int64_t growthInterval,
                                                const aclTensor *updatedScale,
                                                const aclTensor *updatedGrowthTracker,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnAmpUpdateScaleGetWorkspaceSize` planned.
aclnnStatus aclnnAmpUpdateScale(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_AMP_UPDATE_SCALE_H */
