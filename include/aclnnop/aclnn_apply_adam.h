// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_H
#define ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans one step of Adam on `varRef` and its moments `m` and `v`, which are updated too. The powers include this step.
// `useLocking` has no effect.
aclnnStatus aclnnApplyAdamGetWorkspaceSize(aclTensor *varRef,
                                           const aclTensor *m,
                                           const aclTensor *v,
                                           const aclTensor *beta1Power,
                                           const aclTensor *beta2Power,
                                           const aclTensor *lr,
                                           const aclTensor *beta1,
                                           const aclTensor *beta2,
                                           const aclTensor *epsilon,
                                           const aclTensor *grad,
                                           bool useLocking,
                                           bool useNesterov,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnApplyAdamGetWorkspaceSize` planned.
aclnnStatus aclnnApplyAdam(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_APPLY_ADAM_H */
