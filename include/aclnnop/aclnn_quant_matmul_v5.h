// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V5_H
#define ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V5_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnQuantMatmulV4`, with `x1Scale` for the rows and `x2Scale` for the columns. Ascend950 also takes 8-bit
// floats. INT8 by INT4 gives `((x1 - 8) @ (x2 * x2Scale) + yOffset) * x1Scale`.
aclnnStatus aclnnQuantMatmulV5GetWorkspaceSize(const aclTensor *x1,
                                               const aclTensor *x2,
                                               const aclTensor *x1Scale,
                                               const aclTensor *x2Scale,
                                               const aclTensor *yScale,
                                               const aclTensor *x1Offset,
                                               const aclTensor *x2Offset,
                                               const aclTensor *yOffset,
                                               const aclTensor *bias,
                                               bool transposeX1,
                                               bool transposeX2,
                                               int64_t groupSize,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnQuantMatmulV5GetWorkspaceSize` planned.
aclnnStatus aclnnQuantMatmulV5(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V5_H */
