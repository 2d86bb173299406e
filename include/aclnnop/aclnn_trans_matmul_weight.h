// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRANS_MATMUL_WEIGHT_H
#define ACLSIM_ACLNNOP_ACLNN_TRANS_MATMUL_WEIGHT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The number of elements, not bytes, that `aclnnTransMatmulWeight` writes for a 16-bit weight of this shape.
aclnnStatus aclnnCalculateMatmulWeightSize(const aclIntArray *tensorShape, uint64_t *weightTensorSize);

// The same for a weight of FLOAT16, BF16 or INT8.
aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray *tensorShape,
                                             aclDataType dataType,
                                             uint64_t *weightTensorSize);

// Plans rewriting `mmWeightRef` in place as FRACTAL_NZ, and gives its descriptor that storage at once. Its memory must
// hold as many elements as `aclnnCalculateMatmulWeightSizeV2` says.
aclnnStatus aclnnTransMatmulWeightGetWorkspaceSize(aclTensor *mmWeightRef,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnTransMatmulWeightGetWorkspaceSize` planned.
aclnnStatus aclnnTransMatmulWeight(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRANS_MATMUL_WEIGHT_H */
