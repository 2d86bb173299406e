// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ASCEND_QUANT_H
#define ACLSIM_ACLNNOP_ACLNN_ASCEND_QUANT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `y = round(x * scale + offset)` along the last axis. With `sqrtMode` the scale is applied twice.
aclnnStatus aclnnAscendQuantGetWorkspaceSize(const aclTensor *x,
                                             const aclTensor *scale,
                                             const aclTensor *offset,
                                             bool sqrtMode,
                                             const char *roundMode,
                                             int32_t dstType,
                                             const aclTensor *y,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnAscendQuantGetWorkspaceSize` planned.
aclnnStatus aclnnAscendQuant(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ASCEND_QUANT_H */
