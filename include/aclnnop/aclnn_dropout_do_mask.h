// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DROPOUT_DO_MASK_H
#define ACLSIM_ACLNNOP_ACLNN_DROPOUT_DO_MASK_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self / (1 - prob)` where `mask` keeps an element, and 0 elsewhere.
aclnnStatus aclnnDropoutDoMaskGetWorkspaceSize(const aclTensor *self,
                                               const aclTensor *mask,
                                               double prob,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnDropoutDoMaskGetWorkspaceSize` planned.
aclnnStatus aclnnDropoutDoMask(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DROPOUT_DO_MASK_H */
