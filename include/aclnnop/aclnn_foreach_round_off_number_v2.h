// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_V2_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i]` = `x[i]` rounded as `roundMode` says: 1 to nearest even, 2 down, 3 up, 4 to nearest with ties away
// from 0, 5 towards 0, and 6 to odd. 7 gives the fraction, and any other leaves the values as they are.
aclnnStatus aclnnForeachRoundOffNumberV2GetWorkspaceSize(const aclTensorList *x,
                                                         const aclScalar *roundMode,
                                                         aclTensorList *out,
                                                         uint64_t *workspaceSize,
                                                         aclOpExecutor **executor);

// Queues the work that `aclnnForeachRoundOffNumberV2GetWorkspaceSize` planned.
aclnnStatus aclnnForeachRoundOffNumberV2(void *workspace,
                                         uint64_t workspaceSize,
                                         aclOpExecutor *executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_ROUND_OFF_NUMBER_V2_H */
