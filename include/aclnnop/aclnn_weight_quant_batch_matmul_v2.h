// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_WEIGHT_QUANT_BATCH_MATMUL_V2_H
#define ACLSIM_ACLNNOP_ACLNN_WEIGHT_QUANT_BATCH_MATMUL_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `y = x @ ((weight + antiquantOffset) * antiquantScale) + bias`. With `quantScaleOptional`, which packs a scale
// and an offset, that is then quantised to INT8.
aclnnStatus aclnnWeightQuantBatchMatmulV2GetWorkspaceSize(const aclTensor *x,
                                                          const aclTensor *weight,
                                                          const aclTensor *antiquantScale,
                                                          const aclTensor *antiquantOffsetOptional,
                                                          const aclTensor *quantScaleOptional,
                                                          const aclTensor *quantOffsetOptional,
                                                          const aclTensor *biasOptional,
                                                          int32_t antiquantGroupSize,
                                                          const aclTensor *y,
                                                          uint64_t *workspaceSize,
                                                          aclOpExecutor **executor);

// Queues the work that `aclnnWeightQuantBatchMatmulV2GetWorkspaceSize` planned.
aclnnStatus aclnnWeightQuantBatchMatmulV2(void *workspace,
                                          uint64_t workspaceSize,
                                          aclOpExecutor *executor,
                                          aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_WEIGHT_QUANT_BATCH_MATMUL_V2_H */
