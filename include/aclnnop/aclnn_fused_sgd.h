// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FUSED_SGD_H
#define ACLSIM_ACLNNOP_ACLNN_FUSED_SGD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans one step of SGD on each of `paramsRef`. The momentum buffers are given if and only if there is a `momentum`,
// and with `isFirstStep` they are only written. With `gradScaleOptional` the gradients are first divided by it, in
// place.
aclnnStatus aclnnFusedSgdGetWorkspaceSize(const aclTensorList *paramsRef,
                                          const aclTensorList *gradsRef,
                                          const aclTensorList *momentumBufferListOptionalRef,
                                          const aclTensor *gradScaleOptional,
                                          float weightDecay,
                                          float momentum,
                                          float lr,
                                          float dampening,
                                          bool nesterov,
                                          bool maximize,
                                          bool isFirstStep,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnFusedSgdGetWorkspaceSize` planned.
aclnnStatus aclnnFusedSgd(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FUSED_SGD_H */
