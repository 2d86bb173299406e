// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnForeachRoundOffNumberV2`, where `roundMode` is a tensor of one INT8.
aclnnStatus aclnnForeachRoundOffNumberGetWorkspaceSize(const aclTensorList *x,
                                                       const aclTensor *roundMode,
                                                       const aclTensorList *out,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnForeachRoundOffNumberGetWorkspaceSize` planned.
aclnnStatus aclnnForeachRoundOffNumber(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_H */
