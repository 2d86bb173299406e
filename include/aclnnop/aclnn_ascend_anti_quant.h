// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ASCEND_ANTI_QUANT_H
#define ACLSIM_ACLNNOP_ACLNN_ASCEND_ANTI_QUANT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `y = (x + offset) * scale`. With `sqrtMode` the scale is applied twice. An INT32 holds eight INT4.
aclnnStatus aclnnAscendAntiQuantGetWorkspaceSize(const aclTensor *x,
                                                 const aclTensor *scale,
                                                 const aclTensor *offset,
                                                 int64_t dstType,
                                                 bool sqrtMode,
                                                 const aclTensor *y,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnAscendAntiQuantGetWorkspaceSize` planned.
aclnnStatus aclnnAscendAntiQuant(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ASCEND_ANTI_QUANT_H */
