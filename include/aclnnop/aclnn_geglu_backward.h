// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GEGLU_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_GEGLU_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradInput` = the gradient of `aclnnGeGlu` by `self`. `gelu` is its `outGelu`.
aclnnStatus aclnnGeGluBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                               const aclTensor *self,
                                               const aclTensor *gelu,
                                               int64_t dim,
                                               int64_t approximate,
                                               aclTensor *gradInput,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnGeGluBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnGeGluBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `gradInput` = the gradient of `aclnnGeGluV3` by `self`. `gelu` is its `outGelu`.
aclnnStatus aclnnGeGluV3BackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                 const aclTensor *self,
                                                 const aclTensor *gelu,
                                                 int64_t dim,
                                                 int64_t approximate,
                                                 bool activateLeft,
                                                 aclTensor *gradInput,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnGeGluV3BackwardGetWorkspaceSize` planned.
aclnnStatus aclnnGeGluV3Backward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GEGLU_BACKWARD_H */
