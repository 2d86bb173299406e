// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_H
#define ACLSIM_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the next states `hyOut` and `cyOut` from `cx` and the sum of the gates' terms and biases. The gates lie side
// by side as input, forget, cell and output, and `storageOut` gets their values for the gradient.
aclnnStatus aclnnThnnFusedLstmCellGetWorkspaceSize(const aclTensor *inputGates,
                                                   const aclTensor *hiddenGates,
                                                   const aclTensor *cx,
                                                   const aclTensor *inputBiasOptional,
                                                   const aclTensor *hiddenBiasOptional,
                                                   aclTensor *hyOut,
                                                   aclTensor *cyOut,
                                                   aclTensor *storageOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnThnnFusedLstmCellGetWorkspaceSize` planned.
aclnnStatus aclnnThnnFusedLstmCell(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_THNN_FUSED_LSTM_CELL_H */
