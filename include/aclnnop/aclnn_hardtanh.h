// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_HARDTANH_H
#define ACLSIM_ACLNNOP_ACLNN_HARDTANH_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = min(max(self, clipValueMin), clipValueMax)`. The bounds are first converted to the type of `self`.
aclnnStatus aclnnHardtanhGetWorkspaceSize(const aclTensor *self,
                                          const aclScalar *clipValueMin,
                                          const aclScalar *clipValueMax,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnHardtanhGetWorkspaceSize` planned.
aclnnStatus aclnnHardtanh(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnHardtanh` in place.
aclnnStatus aclnnInplaceHardtanhGetWorkspaceSize(aclTensor *selfRef,
                                                 const aclScalar *clipValueMin,
                                                 const aclScalar *clipValueMax,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnInplaceHardtanhGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceHardtanh(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_HARDTANH_H */
