// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_DYNAMIC_QUANT_H
#define ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_DYNAMIC_QUANT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `xOut = x1 + x2`, and `aclnnDynamicQuant` of `rms_norm(xOut, gamma)` with the first smoothing scales. The
// second pair of outputs is written only with `smoothScale2Optional`.
aclnnStatus aclnnAddRmsNormDynamicQuantGetWorkspaceSize(const aclTensor *x1,
                                                        const aclTensor *x2,
                                                        const aclTensor *gamma,
                                                        const aclTensor *smoothScale1Optional,
                                                        const aclTensor *smoothScale2Optional,
                                                        double epsilon,
                                                        aclTensor *y1Out,
                                                        aclTensor *y2Out,
                                                        aclTensor *xOut,
                                                        aclTensor *scale1Out,
                                                        aclTensor *scale2Out,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnAddRmsNormDynamicQuantGetWorkspaceSize` planned.
aclnnStatus aclnnAddRmsNormDynamicQuant(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_DYNAMIC_QUANT_H */
