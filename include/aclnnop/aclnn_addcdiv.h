// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADDCDIV_H
#define ACLSIM_ACLNNOP_ACLNN_ADDCDIV_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self + value * tensor1 / tensor2`, with broadcasting and type promotion.
aclnnStatus aclnnAddcdivGetWorkspaceSize(const aclTensor *self,
                                         const aclTensor *tensor1,
                                         const aclTensor *tensor2,
                                         const aclScalar *value,
                                         const aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnAddcdivGetWorkspaceSize` planned.
aclnnStatus aclnnAddcdiv(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef += value * tensor1 / tensor2`.
aclnnStatus aclnnInplaceAddcdivGetWorkspaceSize(const aclTensor *selfRef,
                                                const aclTensor *tensor1,
                                                const aclTensor *tensor2,
                                                const aclScalar *value,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInplaceAddcdivGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceAddcdiv(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADDCDIV_H */
