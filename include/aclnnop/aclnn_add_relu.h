// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADD_RELU_H
#define ACLSIM_ACLNNOP_ACLNN_ADD_RELU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = max(self + alpha * other, 0)`, with broadcasting and type promotion.
aclnnStatus aclnnAddReluGetWorkspaceSize(const aclTensor *self,
                                         const aclTensor *other,
                                         aclScalar *alpha,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnAddReluGetWorkspaceSize` planned.
aclnnStatus aclnnAddRelu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnAddRelu` in place.
aclnnStatus aclnnInplaceAddReluGetWorkspaceSize(aclTensor *selfRef,
                                                const aclTensor *other,
                                                aclScalar *alpha,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInplaceAddReluGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceAddRelu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADD_RELU_H */
