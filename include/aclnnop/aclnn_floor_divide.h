// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FLOOR_DIVIDE_H
#define ACLSIM_ACLNNOP_ACLNN_FLOOR_DIVIDE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = floor(self / other)`, with broadcasting and type promotion.
aclnnStatus aclnnFloorDivideGetWorkspaceSize(const aclTensor *self,
                                             const aclTensor *other,
                                             aclTensor *out,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnFloorDivideGetWorkspaceSize` planned.
aclnnStatus aclnnFloorDivide(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = floor(self / other)` for a scalar `other`.
aclnnStatus aclnnFloorDividesGetWorkspaceSize(const aclTensor *self,
                                              const aclScalar *other,
                                              aclTensor *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnFloorDividesGetWorkspaceSize` planned.
aclnnStatus aclnnFloorDivides(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef = floor(selfRef / other)`.
aclnnStatus aclnnInplaceFloorDivideGetWorkspaceSize(aclTensor *selfRef,
                                                    const aclTensor *other,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnInplaceFloorDivideGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceFloorDivide(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

// Plans `selfRef = floor(selfRef / other)` for a scalar `other`.
aclnnStatus aclnnInplaceFloorDividesGetWorkspaceSize(aclTensor *selfRef,
                                                     const aclScalar *other,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnInplaceFloorDividesGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceFloorDivides(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FLOOR_DIVIDE_H */
