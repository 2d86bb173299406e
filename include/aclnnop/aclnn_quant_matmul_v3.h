// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V3_H
#define ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnQuantMatmulV4` without scales for the rows.
aclnnStatus aclnnQuantMatmulV3GetWorkspaceSize(const aclTensor *x1,
                                               const aclTensor *x2,
                                               const aclTensor *scale,
                                               const aclTensor *offset,
                                               const aclTensor *bias,
                                               bool transposeX1,
                                               bool transposeX2,
                                               const aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnQuantMatmulV3GetWorkspaceSize` planned.
aclnnStatus aclnnQuantMatmulV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V3_H */
