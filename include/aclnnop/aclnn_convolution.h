// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CONVOLUTION_H
#define ACLSIM_ACLNNOP_ACLNN_CONVOLUTION_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans a convolution in two dimensions with a group for each channel of `self`.
aclnnStatus aclnnConvDepthwise2dGetWorkspaceSize(const aclTensor *self,
                                                 const aclTensor *weight,
                                                 const aclIntArray *kernelSize,
                                                 const aclTensor *bias,
                                                 const aclIntArray *stride,
                                                 const aclIntArray *padding,
                                                 const aclIntArray *dilation,
                                                 aclTensor *out,
                                                 int8_t cubeMathType,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnConvDepthwise2dGetWorkspaceSize` planned.
aclnnStatus aclnnConvDepthwise2d(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `output = conv(self, weight) + bias` along the first axis of `[time, batch, channels]`.
aclnnStatus aclnnConvTbcGetWorkspaceSize(const aclTensor *self,
                                         const aclTensor *weight,
                                         const aclTensor *bias,
                                         int64_t pad,
                                         aclTensor *output,
                                         int8_t cubeMathType,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnConvTbcGetWorkspaceSize` planned.
aclnnStatus aclnnConvTbc(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `output = conv(input, weight) + bias` in one to three dimensions, or the transposed convolution.
aclnnStatus aclnnConvolutionGetWorkspaceSize(const aclTensor *input,
                                             const aclTensor *weight,
                                             const aclTensor *bias,
                                             const aclIntArray *stride,
                                             const aclIntArray *padding,
                                             const aclIntArray *dilation,
                                             bool transposed,
                                             const aclIntArray *outputPadding,
                                             int64_t groups,
                                             aclTensor *output,
                                             int8_t cubeMathType,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnConvolutionGetWorkspaceSize` planned.
aclnnStatus aclnnConvolution(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CONVOLUTION_H */
