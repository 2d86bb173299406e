// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V2_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans sorting the choices in `expertIdx`. `expandedXOut` has their tokens, and `expandedRowIdxOut` the place of each
// choice. With `dropPadModeOptional` 1, each expert gets `expertCapacityOptional` rows, and a choice without one gets
// -1.
aclnnStatus aclnnMoeInitRoutingV2GetWorkspaceSize(const aclTensor *x,
                                                  const aclTensor *expertIdx,
                                                  int64_t activeNumOptional,
                                                  int64_t expertCapacityOptional,
                                                  int64_t expertNumOptional,
                                                  int64_t dropPadModeOptional,
                                                  int64_t expertTokensCountOrCumsumFlagOptional,
                                                  bool expertTokensBeforeCapacityFlagOptional,
                                                  const aclTensor *expandedXOut,
                                                  const aclTensor *expandedRowIdxOut,
                                                  const aclTensor *expertTokensCountOrCumsumOutOptional,
                                                  const aclTensor *expertTokensBeforeCapacityOutOptional,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnMoeInitRoutingV2GetWorkspaceSize` planned.
aclnnStatus aclnnMoeInitRoutingV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V2_H */
