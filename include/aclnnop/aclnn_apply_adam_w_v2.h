// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_W_V2_H
#define ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_W_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans one step of AdamW on `varRef` and its moments `mRef` and `vRef`. `step` counts the steps before this one. With
// `amsgrad`, `maxGradNormOptionalRef` keeps the largest second moment, which takes the place of the current one.
aclnnStatus aclnnApplyAdamWV2GetWorkspaceSize(aclTensor *varRef,
                                              aclTensor *mRef,
                                              aclTensor *vRef,
                                              aclTensor *maxGradNormOptionalRef,
                                              const aclTensor *grad,
                                              const aclTensor *step,
                                              float lr,
                                              float beta1,
                                              float beta2,
                                              float weightDecay,
                                              float eps,
                                              bool amsgrad,
                                              bool maximize,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnApplyAdamWV2GetWorkspaceSize` planned.
aclnnStatus aclnnApplyAdamWV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_W_V2_H */
