// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MATMUL_H
#define ACLSIM_ACLNNOP_ACLNN_MATMUL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self @ mat2`. The axes before the last two are broadcast, and a vector counts as a row or a column.
aclnnStatus aclnnMatmulGetWorkspaceSize(const aclTensor *self,
                                        const aclTensor *mat2,
                                        aclTensor *out,
                                        int8_t cubeMathType,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnMatmulGetWorkspaceSize` planned.
aclnnStatus aclnnMatmul(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self @ mat2` for a matrix and a weight in FRACTAL_NZ.
aclnnStatus aclnnMatmulWeightNzGetWorkspaceSize(const aclTensor *self,
                                                const aclTensor *mat2,
                                                aclTensor *out,
                                                int8_t cubeMathType,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnMatmulWeightNzGetWorkspaceSize` planned.
aclnnStatus aclnnMatmulWeightNz(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MATMUL_H */
