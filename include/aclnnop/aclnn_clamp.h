// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CLAMP_H
#define ACLSIM_ACLNNOP_ACLNN_CLAMP_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = min(max(self, clipValueMin), clipValueMax)`. One of the bounds may be null.
aclnnStatus aclnnClampGetWorkspaceSize(const aclTensor *self,
                                       const aclScalar *clipValueMin,
                                       const aclScalar *clipValueMax,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnClampGetWorkspaceSize` planned.
aclnnStatus aclnnClamp(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = min(self, clipValueMax)`.
aclnnStatus aclnnClampMaxGetWorkspaceSize(const aclTensor *self,
                                          const aclScalar *clipValueMax,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnClampMaxGetWorkspaceSize` planned.
aclnnStatus aclnnClampMax(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = min(self, max)`, with broadcasting and type promotion.
aclnnStatus aclnnClampMaxTensorGetWorkspaceSize(const aclTensor *self,
                                                const aclTensor *max,
                                                aclTensor *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnClampMaxTensorGetWorkspaceSize` planned.
aclnnStatus aclnnClampMaxTensor(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = max(self, clipValueMin)`.
aclnnStatus aclnnClampMinGetWorkspaceSize(const aclTensor *self,
                                          const aclScalar *clipValueMin,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnClampMinGetWorkspaceSize` planned.
aclnnStatus aclnnClampMin(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = max(self, clipValueMin)`, with broadcasting and type promotion.
aclnnStatus aclnnClampMinTensorGetWorkspaceSize(const aclTensor *self,
                                                const aclTensor *clipValueMin,
                                                aclTensor *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnClampMinTensorGetWorkspaceSize` planned.
aclnnStatus aclnnClampMinTensor(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = min(max(self, clipValueMin), clipValueMax)`, with broadcasting and type promotion. One of the bounds
// may be null.
aclnnStatus aclnnClampTensorGetWorkspaceSize(const aclTensor *self,
                                             const aclTensor *clipValueMin,
                                             const aclTensor *clipValueMax,
                                             aclTensor *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnClampTensorGetWorkspaceSize` planned.
aclnnStatus aclnnClampTensor(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef = min(selfRef, clipValueMax)`.
aclnnStatus aclnnInplaceClampMaxGetWorkspaceSize(const aclTensor *selfRef,
                                                 const aclScalar *clipValueMax,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnInplaceClampMaxGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceClampMax(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef = min(selfRef, max)`.
aclnnStatus aclnnInplaceClampMaxTensorGetWorkspaceSize(aclTensor *selfRef,
                                                       const aclTensor *max,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnInplaceClampMaxTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceClampMaxTensor(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

// Plans `selfRef = max(selfRef, clipValueMin)`.
aclnnStatus aclnnInplaceClampMinTensorGetWorkspaceSize(aclTensor *selfRef,
                                                       const aclTensor *clipValueMin,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnInplaceClampMinTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceClampMinTensor(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CLAMP_H */
