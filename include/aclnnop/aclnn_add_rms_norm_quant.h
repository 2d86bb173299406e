// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_QUANT_H
#define ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_QUANT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `xOut = x1 + x2` and `y1Out = round(rms_norm(xOut, gamma) / scales1 + zeroPoints1Optional)`; without `divMode`
// it multiplies. `y2Out` is written only with `scales2Optional`. `axis` is not used.
aclnnStatus aclnnAddRmsNormQuantGetWorkspaceSize(const aclTensor *x1,
                                                 const aclTensor *x2,
                                                 const aclTensor *gamma,
                                                 const aclTensor *scales1,
                                                 const aclTensor *scales2Optional,
                                                 const aclTensor *zeroPoints1Optional,
                                                 const aclTensor *zeroPoints2Optional,
                                                 int64_t axis,
                                                 double epsilon,
                                                 bool divMode,
                                                 aclTensor *y1Out,
                                                 aclTensor *y2Out,
                                                 aclTensor *xOut,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnAddRmsNormQuantGetWorkspaceSize` planned.
aclnnStatus aclnnAddRmsNormQuant(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_QUANT_H */
