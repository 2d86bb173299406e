// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRANS_QUANT_PARAM_V3_H
#define ACLSIM_ACLNNOP_ACLNN_TRANS_QUANT_PARAM_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnTransQuantParamV2`. With `roundMode` 1 the scale is rounded instead of cut.
aclnnStatus aclnnTransQuantParamV3GetWorkspaceSize(const aclTensor *scale,
                                                   const aclTensor *offset,
                                                   int64_t roundMode,
                                                   const aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnTransQuantParamV3GetWorkspaceSize` planned.
aclnnStatus aclnnTransQuantParamV3(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRANS_QUANT_PARAM_V3_H */
