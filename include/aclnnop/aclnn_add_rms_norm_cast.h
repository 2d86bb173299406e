// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_CAST_H
#define ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_CAST_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnAddRmsNorm` with the result in `y2Out`, and the same values as FLOAT in `y1Out`.
aclnnStatus aclnnAddRmsNormCastGetWorkspaceSize(const aclTensor *x1,
                                                const aclTensor *x2,
                                                const aclTensor *gamma,
                                                double epsilon,
                                                const aclTensor *y1Out,
                                                const aclTensor *y2Out,
                                                const aclTensor *rstdOut,
                                                const aclTensor *xOut,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnAddRmsNormCastGetWorkspaceSize` planned.
aclnnStatus aclnnAddRmsNormCast(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_CAST_H */
