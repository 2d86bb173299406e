// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_HARDSWISH_BACKWARD_V2_H
#define ACLSIM_ACLNNOP_ACLNN_HARDSWISH_BACKWARD_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnHardswishBackward`, with the derivatives of the straight parts at -3 and 3.
aclnnStatus aclnnHardswishBackwardV2GetWorkspaceSize(const aclTensor *gradOutput,
                                                     const aclTensor *self,
                                                     aclTensor *out,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnHardswishBackwardV2GetWorkspaceSize` planned.
aclnnStatus aclnnHardswishBackwardV2(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_HARDSWISH_BACKWARD_V2_H */
