// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H
#define ACLSIM_ACLNNOP_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the three thirds of `qkv + qkvBias`, each as `[batch, numHeads, token, channel]`. The query is divided by the
// square root of the head size.
aclnnStatus aclnnTransformBiasRescaleQkvGetWorkspaceSize(const aclTensor *qkv,
                                                         const aclTensor *qkvBias,
                                                         int64_t numHeads,
                                                         const aclTensor *qOut,
                                                         const aclTensor *kOut,
                                                         const aclTensor *vOut,
                                                         uint64_t *workspaceSize,
                                                         aclOpExecutor **executor);

// Queues the work that `aclnnTransformBiasRescaleQkvGetWorkspaceSize` planned.
aclnnStatus aclnnTransformBiasRescaleQkv(void *workspace,
                                         uint64_t workspaceSize,
                                         aclOpExecutor *executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRANSFORM_BIAS_RESCALE_QKV_H */
