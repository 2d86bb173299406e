// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V3_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V3_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnMoeInitRoutingV2` for the experts in `activeExpertRangeOptional`. `quantMode` is -1, or 0 or 1 for INT8
// with given or per-row scales. `expertTokensNumType` asks for where each expert ends (0), for counts (1), or for
// pairs of an expert and its count (2). With `rowIdxType` 1, `expandedRowIdxOut` has the choice of each row.
aclnnStatus aclnnMoeInitRoutingV3GetWorkspaceSize(const aclTensor *x,
                                                  const aclTensor *expertIdx,
                                                  const aclTensor *scaleOptional,
                                                  const aclTensor *offsetOptional,
                                                  int64_t activeNum,
                                                  int64_t expertCapacity,
                                                  int64_t expertNum,
                                                  int64_t dropPadMode,
                                                  int64_t expertTokensNumType,
                                                  bool expertTokensNumFlag,
                                                  int64_t quantMode,
                                                  const aclIntArray *activeExpertRangeOptional,
                                                  int64_t rowIdxType,
                                                  const aclTensor *expandedXOut,
                                                  const aclTensor *expandedRowIdxOut,
                                                  const aclTensor *expertTokensCountOrCumsumOut,
                                                  const aclTensor *expandedScaleOut,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnMoeInitRoutingV3GetWorkspaceSize` planned.
aclnnStatus aclnnMoeInitRoutingV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V3_H */
