// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GLOBAL_AVERAGE_POOL_H
#define ACLSIM_ACLNNOP_ACLNN_GLOBAL_AVERAGE_POOL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the mean of each channel of each sample of `self`.
aclnnStatus aclnnGlobalAveragePoolGetWorkspaceSize(const aclTensor *self,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnGlobalAveragePoolGetWorkspaceSize` planned.
aclnnStatus aclnnGlobalAveragePool(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GLOBAL_AVERAGE_POOL_H */
