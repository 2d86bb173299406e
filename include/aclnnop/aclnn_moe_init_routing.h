// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans sorting the choices by `expertIdx`. `rowIdx` numbers them; a number modulo the rows of `x` is the token.
// `expandedRowIdxOut` has the place of each number, and `expandedXOut` the tokens of `activeNum` rows of choices.
aclnnStatus aclnnMoeInitRoutingGetWorkspaceSize(const aclTensor *x,
                                                const aclTensor *rowIdx,
                                                const aclTensor *expertIdx,
                                                int64_t activeNum,
                                                const aclTensor *expandedXOut,
                                                const aclTensor *expandedRowIdxOut,
                                                const aclTensor *expandedExpertIdxOut,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnMoeInitRoutingGetWorkspaceSize` planned.
aclnnStatus aclnnMoeInitRouting(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_INIT_ROUTING_H */
