// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BATCH_MATMUL_H
#define ACLSIM_ACLNNOP_ACLNN_BATCH_MATMUL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = self[i] @ mat2[i]`. A batch of one is repeated.
aclnnStatus aclnnBatchMatMulGetWorkspaceSize(const aclTensor *self,
                                             const aclTensor *mat2,
                                             aclTensor *out,
                                             int8_t cubeMathType,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnBatchMatMulGetWorkspaceSize` planned.
aclnnStatus aclnnBatchMatMul(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// The same for weights in FRACTAL_NZ.
aclnnStatus aclnnBatchMatMulWeightNzGetWorkspaceSize(const aclTensor *self,
                                                     const aclTensor *mat2,
                                                     aclTensor *out,
                                                     int8_t cubeMathType,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnBatchMatMulWeightNzGetWorkspaceSize` planned.
aclnnStatus aclnnBatchMatMulWeightNz(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BATCH_MATMUL_H */
