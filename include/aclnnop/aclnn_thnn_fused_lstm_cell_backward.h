// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnThnnFusedLstmCell` for its gates' terms, for `cx` and, with `hasBias`, for either bias.
// In spite of their names, `gradHyOptional` and `gradCOptional` are required.
aclnnStatus aclnnThnnFusedLstmCellBackwardGetWorkspaceSize(const aclTensor *gradHyOptional,
                                                           const aclTensor *gradCOptional,
                                                           const aclTensor *cx,
                                                           const aclTensor *cy,
                                                           const aclTensor *storage,
                                                           bool hasBias,
                                                           aclTensor *gradGatesOut,
                                                           aclTensor *gradCxOut,
                                                           aclTensor *gradBiasOut,
                                                           uint64_t *workspaceSize,
                                                           aclOpExecutor **executor);

// Queues the work that `aclnnThnnFusedLstmCellBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnThnnFusedLstmCellBackward(void *workspace,
                                           uint64_t workspaceSize,
                                           aclOpExecutor *executor,
                                           aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_BACKWARD_H */
