// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LSTM_H
#define ACLSIM_ACLNNOP_ACLNN_LSTM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `numLayers` layers of LSTM over `input`, from the hidden and cell states in `hx` or from zeros. With `train`,
// the lists get each step's gates and states for the gradient. With `batchSizes`, `input` is
// `[steps * batch, features]`, padded, and each step has only so many sequences. `dropout` is not used.
aclnnStatus aclnnLSTMGetWorkspaceSize(const aclTensor *input,
                                      const aclTensorList *params,
                                      const aclTensorList *hx,
                                      const aclTensor *batchSizes,
                                      bool hasBias,
                                      int64_t numLayers,
                                      double dropout,
                                      bool train,
                                      bool bidirectional,
                                      bool batchFirst,
                                      aclTensor *output,
                                      aclTensor *hy,
                                      aclTensor *cy,
                                      aclTensorList *iOut,
                                      aclTensorList *jOut,
                                      aclTensorList *fOut,
                                      aclTensorList *oOut,
                                      aclTensorList *hOut,
                                      aclTensorList *cOut,
                                      aclTensorList *tanhCOut,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnLSTMGetWorkspaceSize` planned.
aclnnStatus aclnnLSTM(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LSTM_H */
