// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_V2_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnMoeFinalizeRouting` with optional terms. A row of -1 adds nothing. In `dropPadMode` 1 and 3, `expandedX`
// has an axis for the experts; in 2 and 3, `expandedRowIdx` has each token's choices side by side.
aclnnStatus aclnnMoeFinalizeRoutingV2GetWorkspaceSize(const aclTensor *expandedX,
                                                      const aclTensor *expandedRowIdx,
                                                      const aclTensor *x1Optional,
                                                      const aclTensor *x2Optional,
                                                      const aclTensor *biasOptional,
                                                      const aclTensor *scalesOptional,
                                                      const aclTensor *expertIdxOptional,
                                                      int64_t dropPadMode,
                                                      const aclTensor *out,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnMoeFinalizeRoutingV2GetWorkspaceSize` planned.
aclnnStatus aclnnMoeFinalizeRoutingV2(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_V2_H */
