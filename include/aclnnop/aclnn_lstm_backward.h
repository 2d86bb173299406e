// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LSTM_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_LSTM_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnLSTM` for its input, first states and parameters, given `dy`, `dh` and `dc` for its
// results; a null one stands for zeros. Tensors of three axes must have the format NCL. `dropout`, `train` and
// `outputMask` are not used.
aclnnStatus aclnnLstmBackwardGetWorkspaceSize(const aclTensor *input,
                                              const aclTensorList *hx,
                                              const aclTensorList *params,
                                              const aclTensor *dy,
                                              const aclTensor *dh,
                                              const aclTensor *dc,
                                              const aclTensorList *i,
                                              const aclTensorList *g,
                                              const aclTensorList *f,
                                              const aclTensorList *o,
                                              const aclTensorList *h,
                                              const aclTensorList *c,
                                              const aclTensorList *tanhc,
                                              const aclTensor *batchSizesOptional,
                                              bool hasBias,
                                              int64_t numLayers,
                                              double dropout,
                                              bool train,
                                              bool bidirectional,
                                              bool batchFirst,
                                              const aclBoolArray *outputMask,
                                              aclTensor *dxOut,
                                              aclTensor *dhPrevOut,
                                              aclTensor *dcPrevOut,
                                              aclTensorList *dparamsOut,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnLstmBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnLstmBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LSTM_BACKWARD_H */
