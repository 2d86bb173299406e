// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_DYNAMIC_QUANT_V2_H
#define ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_DYNAMIC_QUANT_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnAddRmsNormDynamicQuant` with `betaOptional` added before the quantisation. `outputMask` says which pairs
// of outputs are written.
aclnnStatus aclnnAddRmsNormDynamicQuantV2GetWorkspaceSize(const aclTensor *x1,
                                                          const aclTensor *x2,
                                                          const aclTensor *gamma,
                                                          const aclTensor *smoothScale1Optional,
                                                          const aclTensor *smoothScale2Optional,
                                                          const aclTensor *betaOptional,
                                                          double epsilon,
                                                          const aclBoolArray *outputMask,
                                                          aclTensor *y1Out,
                                                          aclTensor *y2Out,
                                                          aclTensor *xOut,
                                                          aclTensor *scale1Out,
                                                          aclTensor *scale2Out,
                                                          uint64_t *workspaceSize,
                                                          aclOpExecutor **executor);

// Queues the work that `aclnnAddRmsNormDynamicQuantV2GetWorkspaceSize` planned.
aclnnStatus aclnnAddRmsNormDynamicQuantV2(void *workspace,
                                          uint64_t workspaceSize,
                                          aclOpExecutor *executor,
                                          aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADD_RMS_NORM_DYNAMIC_QUANT_V2_H */
