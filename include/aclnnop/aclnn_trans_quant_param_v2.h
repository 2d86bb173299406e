// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRANS_QUANT_PARAM_V2_H
#define ACLSIM_ACLNNOP_ACLNN_TRANS_QUANT_PARAM_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans packing each scale, cut to 19 bits, and each offset, rounded to 9 bits, into one integer.
aclnnStatus aclnnTransQuantParamV2GetWorkspaceSize(const aclTensor *scale,
                                                   const aclTensor *offset,
                                                   const aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnTransQuantParamV2GetWorkspaceSize` planned.
aclnnStatus aclnnTransQuantParamV2(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRANS_QUANT_PARAM_V2_H */
