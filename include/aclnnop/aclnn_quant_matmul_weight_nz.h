// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_WEIGHT_NZ_H
#define ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_WEIGHT_NZ_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnQuantMatmulV5` for an `x2` that is stored in FRACTAL_NZ.
aclnnStatus aclnnQuantMatmulWeightNzGetWorkspaceSize(const aclTensor *x1,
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

// Queues the work that `aclnnQuantMatmulWeightNzGetWorkspaceSize` planned.
aclnnStatus aclnnQuantMatmulWeightNz(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_WEIGHT_NZ_H */
