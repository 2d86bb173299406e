// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = x1[i] + x2Optional[i]` plus, for each choice `j`, `scales[i, j]` times the sum of row
// `expandedRowIdx[j * rows + i]` of `expandedX` and row `expandedExpertIdx[i, j]` of `bias`.
aclnnStatus aclnnMoeFinalizeRoutingGetWorkspaceSize(const aclTensor *expandedX,
                                                    const aclTensor *x1,
                                                    const aclTensor *x2Optional,
                                                    const aclTensor *bias,
                                                    const aclTensor *scales,
                                                    const aclTensor *expandedRowIdx,
                                                    const aclTensor *expandedExpertIdx,
                                                    const aclTensor *out,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnMoeFinalizeRoutingGetWorkspaceSize` planned.
aclnnStatus aclnnMoeFinalizeRouting(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_FINALIZE_ROUTING_H */
