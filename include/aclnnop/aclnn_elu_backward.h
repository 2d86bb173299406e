// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ELU_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_ELU_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = `gradOutput` times the derivative of `aclnnElu`, from its input or, with `isResult`, its result.
aclnnStatus aclnnEluBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                             const aclScalar *alpha,
                                             const aclScalar *scale,
                                             const aclScalar *inputScale,
                                             bool isResult,
                                             const aclTensor *selfOrResult,
                                             aclTensor *gradInput,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnEluBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnEluBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ELU_BACKWARD_H */
