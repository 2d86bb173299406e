// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_V2_H
#define ACLSIM_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnApplyRotaryPosEmb` with the `rotaryMode` half, interleave or quarter.
aclnnStatus aclnnApplyRotaryPosEmbV2GetWorkspaceSize(aclTensor *queryRef,
                                                     aclTensor *keyRef,
                                                     const aclTensor *cos,
                                                     const aclTensor *sin,
                                                     int64_t layout,
                                                     char *rotaryMode,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnApplyRotaryPosEmbV2GetWorkspaceSize` planned.
aclnnStatus aclnnApplyRotaryPosEmbV2(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_V2_H */
