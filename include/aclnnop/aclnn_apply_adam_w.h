// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_W_H
#define ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_W_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans one step of AdamW on `varRef` and its moments `mRef` and `vRef`. The powers are those before this step. With
// `amsgrad` the step uses the larger of the second moment and `maxGradNormOptional`, which is not updated.
aclnnStatus aclnnApplyAdamWGetWorkspaceSize(aclTensor *varRef,
                                            aclTensor *mRef,
                                            aclTensor *vRef,
                                            const aclTensor *beta1Power,
                                            const aclTensor *beta2Power,
                                            const aclTensor *lr,
                                            const aclTensor *weightDecay,
                                            const aclTensor *beta1,
                                            const aclTensor *beta2,
                                            const aclTensor *eps,
                                            const aclTensor *grad,
                                            const aclTensor *maxGradNormOptional,
                                            bool amsgrad,
                                            bool maximize,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnApplyAdamWGetWorkspaceSize` planned.
aclnnStatus aclnnApplyAdamW(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_W_H */
