// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_REMAINDER_H
#define ACLSIM_ACLNNOP_ACLNN_REMAINDER_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnInplaceRemainderTensorTensor` for a scalar `other`.
aclnnStatus aclnnInplaceRemainderTensorScalarGetWorkspaceSize(aclTensor *selfRef,
                                                              const aclScalar *other,
                                                              uint64_t *workspaceSize,
                                                              aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRemainderTensorScalarGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRemainderTensorScalar(void *workspace,
                                              uint64_t workspaceSize,
                                              aclOpExecutor *executor,
                                              aclrtStream stream);

// Plans `selfRef` = the remainder of `selfRef / other` that has the sign of `other`.
aclnnStatus aclnnInplaceRemainderTensorTensorGetWorkspaceSize(aclTensor *selfRef,
                                                              const aclTensor *other,
                                                              uint64_t *workspaceSize,
                                                              aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRemainderTensorTensorGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRemainderTensorTensor(void *workspace,
                                              uint64_t workspaceSize,
                                              aclOpExecutor *executor,
                                              aclrtStream stream);

// Plans `aclnnRemainderTensorTensor` for a scalar `self`. Older cores first convert both to the type of `out`.
// A null gives 561103.
aclnnStatus aclnnRemainderScalarTensorGetWorkspaceSize(const aclScalar *self,
                                                       const aclTensor *other,
                                                       aclTensor *out,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnRemainderScalarTensorGetWorkspaceSize` planned.
aclnnStatus aclnnRemainderScalarTensor(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

// Plans `aclnnRemainderTensorTensor` for a scalar `other`.
aclnnStatus aclnnRemainderTensorScalarGetWorkspaceSize(const aclTensor *self,
                                                       const aclScalar *other,
                                                       aclTensor *out,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnRemainderTensorScalarGetWorkspaceSize` planned.
aclnnStatus aclnnRemainderTensorScalar(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

// Plans `out` = the remainder of `self / other` that has the sign of `other`, with broadcasting and type promotion.
aclnnStatus aclnnRemainderTensorTensorGetWorkspaceSize(const aclTensor *self,
                                                       const aclTensor *other,
                                                       aclTensor *out,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnRemainderTensorTensorGetWorkspaceSize` planned.
aclnnStatus aclnnRemainderTensorTensor(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_REMAINDER_H */
