// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MAX_POOL2D_WITH_INDICES_H
#define ACLSIM_ACLNNOP_ACLNN_MAX_POOL2D_WITH_INDICES_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the largest element of each window of `self`, of shape `[N, C, H, W]` or `[C, H, W]`, and `indices` =
// its row-major position in its image.
aclnnStatus aclnnMaxPool2dWithIndicesGetWorkspaceSize(const aclTensor *self,
                                                      const aclIntArray *kernelSize,
                                                      const aclIntArray *stride,
                                                      const aclIntArray *padding,
                                                      const aclIntArray *dilation,
                                                      bool ceilMode,
                                                      aclTensor *out,
                                                      aclTensor *indices,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnMaxPool2dWithIndicesGetWorkspaceSize` planned.
aclnnStatus aclnnMaxPool2dWithIndices(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

// Plans `out` = the largest element of each window of `self`, and `indices` = a mask of where they are, which only
// `aclnnMaxPool2dWithMaskBackward` reads.
aclnnStatus aclnnMaxPool2dWithMaskGetWorkspaceSize(const aclTensor *self,
                                                   const aclIntArray *kernelSize,
                                                   const aclIntArray *stride,
                                                   const aclIntArray *padding,
                                                   const aclIntArray *dilation,
                                                   bool ceilMode,
                                                   aclTensor *out,
                                                   aclTensor *indices,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnMaxPool2dWithMaskGetWorkspaceSize` planned.
aclnnStatus aclnnMaxPool2dWithMask(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MAX_POOL2D_WITH_INDICES_H */
