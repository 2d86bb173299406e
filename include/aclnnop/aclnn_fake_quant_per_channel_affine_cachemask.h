// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FAKE_QUANT_PER_CHANNEL_AFFINE_CACHEMASK_H
#define ACLSIM_ACLNNOP_ACLNN_FAKE_QUANT_PER_CHANNEL_AFFINE_CACHEMASK_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnFakeQuantPerTensorAffineCachemask` with a `scale` and a `zeroPoint` for each slice along `axis`.
// A null gives 561103.
aclnnStatus aclnnFakeQuantPerChannelAffineCachemaskGetWorkspaceSize(const aclTensor *self,
                                                                    const aclTensor *scale,
                                                                    const aclTensor *zeroPoint,
                                                                    int64_t axis,
                                                                    int64_t quantMin,
                                                                    int64_t quantMax,
                                                                    aclTensor *out,
                                                                    aclTensor *mask,
                                                                    uint64_t *workspaceSize,
                                                                    aclOpExecutor **executor);

// Queues the work that `aclnnFakeQuantPerChannelAffineCachemaskGetWorkspaceSize` planned.
aclnnStatus aclnnFakeQuantPerChannelAffineCachemask(void *workspace,
                                                    uint64_t workspaceSize,
                                                    aclOpExecutor *executor,
                                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FAKE_QUANT_PER_CHANNEL_AFFINE_CACHEMASK_H */
