// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H
#define ACLSIM_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnAscendQuant` along `axis`, which is one of the last two.
aclnnStatus aclnnAscendQuantV3GetWorkspaceSize(const aclTensor *x,
                                               const aclTensor *scale,
                                               const aclTensor *offset,
                                               bool sqrtMode,
                                               const char *roundMode,
                                               int32_t dstType,
                                               int32_t axis,
                                               const aclTensor *y,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnAscendQuantV3GetWorkspaceSize` planned.
aclnnStatus aclnnAscendQuantV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ASCEND_QUANT_V3_H */
