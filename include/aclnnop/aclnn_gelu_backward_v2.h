// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GELU_BACKWARD_V2_H
#define ACLSIM_ACLNNOP_ACLNN_GELU_BACKWARD_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = `gradOutput` times the derivative of GELU at `self`. `approximate` is "none" or "tanh".
aclnnStatus aclnnGeluBackwardV2GetWorkspaceSize(const aclTensor *gradOutput,
                                                const aclTensor *self,
                                                char *approximate,
                                                aclTensor *gradInput,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnGeluBackwardV2GetWorkspaceSize` planned.
aclnnStatus aclnnGeluBackwardV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GELU_BACKWARD_V2_H */
