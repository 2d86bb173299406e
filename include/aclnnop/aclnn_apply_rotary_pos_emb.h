// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_H
#define ACLSIM_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnRotaryPositionEmbedding` of both tensors in place, pairing the halves. `layout` is 1 for BSND, 2 for
// SBND, 3 for BNSD and 4 for TND. Channels past those of the tables stay as they are.
aclnnStatus aclnnApplyRotaryPosEmbGetWorkspaceSize(aclTensor *queryRef,
                                                   aclTensor *keyRef,
                                                   const aclTensor *cos,
                                                   const aclTensor *sin,
                                                   int64_t layout,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnApplyRotaryPosEmbGetWorkspaceSize` planned.
aclnnStatus aclnnApplyRotaryPosEmb(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_APPLY_ROTARY_POS_EMB_H */
