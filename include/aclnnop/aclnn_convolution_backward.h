// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CONVOLUTION_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_CONVOLUTION_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradients of `aclnnConvTbc` from `self`, the gradient of its output.
aclnnStatus aclnnConvTbcBackwardGetWorkspaceSize(const aclTensor *self,
                                                 const aclTensor *input,
                                                 const aclTensor *weight,
                                                 const aclTensor *bias,
                                                 int64_t pad,
                                                 int8_t cubeMathType,
                                                 aclTensor *gradInput,
                                                 aclTensor *gradWeight,
                                                 aclTensor *gradBias,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnConvTbcBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnConvTbcBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans the gradients of `aclnnConvolution` that `outputMask` asks for: of the input, the weight and the bias.
aclnnStatus aclnnConvolutionBackwardGetWorkspaceSize(const aclTensor *gradOutput,
                                                     const aclTensor *input,
                                                     const aclTensor *weight,
                                                     const aclIntArray *biasSizes,
                                                     const aclIntArray *stride,
                                                     const aclIntArray *padding,
                                                     const aclIntArray *dilation,
                                                     bool transposed,
                                                     const aclIntArray *outputPadding,
                                                     int32_t groups,
                                                     const aclBoolArray *outputMask,
                                                     int8_t cubeMathType,
                                                     aclTensor *gradInput,
                                                     aclTensor *gradWeight,
                                                     aclTensor *gradBias,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnConvolutionBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnConvolutionBackward(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CONVOLUTION_BACKWARD_H */
