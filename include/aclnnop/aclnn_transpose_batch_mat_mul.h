// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H
#define ACLSIM_ACLNNOP_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the products of `x1` and `x2`, permuted to `[B, M, K]` and `[B, K, N]`, as `[M, B, N]`. A `batchSplitFactor`
// above 1 makes that `[factor, M, B * N / factor]`; a packed `scale` quantises it to INT8 as `[M, 1, B * N]`. `bias`
// must be null.
aclnnStatus aclnnTransposeBatchMatMulGetWorkspaceSize(const aclTensor *x1,
                                                      const aclTensor *x2,
                                                      const aclTensor *bias,
                                                      const aclTensor *scale,
                                                      const aclIntArray *permX1,
                                                      const aclIntArray *permX2,
                                                      const aclIntArray *permY,
                                                      int8_t cubeMathType,
                                                      int32_t batchSplitFactor,
                                                      aclTensor *out,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnTransposeBatchMatMulGetWorkspaceSize` planned.
aclnnStatus aclnnTransposeBatchMatMul(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRANSPOSE_BATCH_MAT_MUL_H */
