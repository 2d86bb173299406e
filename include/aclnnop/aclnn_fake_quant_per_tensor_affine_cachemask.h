// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FAKE_QUANT_PER_TENSOR_AFFINE_CACHEMASK_H
#define ACLSIM_ACLNNOP_ACLNN_FAKE_QUANT_PER_TENSOR_AFFINE_CACHEMASK_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = (clamp(level, quantMin, quantMax) - zeroPoint) * scale` for `level = round(self / scale) + zeroPoint`,
// and `mask` = whether the level is in that range. With `fakeQuantEnabled` below 1, `out` is `self` and `mask` is
// true. A null gives 561103.
aclnnStatus aclnnFakeQuantPerTensorAffineCachemaskGetWorkspaceSize(const aclTensor *self,
                                                                   const aclTensor *scale,
                                                                   const aclTensor *zeroPoint,
                                                                   float fakeQuantEnabled,
                                                                   int64_t quantMin,
                                                                   int64_t quantMax,
                                                                   aclTensor *out,
                                                                   aclTensor *mask,
                                                                   uint64_t *workspaceSize,
                                                                   aclOpExecutor **executor);

// Queues the work that `aclnnFakeQuantPerTensorAffineCachemaskGetWorkspaceSize` planned.
aclnnStatus aclnnFakeQuantPerTensorAffineCachemask(void *workspace,
                                                   uint64_t workspaceSize,
                                                   aclOpExecutor *executor,
                                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FAKE_QUANT_PER_TENSOR_AFFINE_CACHEMASK_H */
