// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ELU_H
#define ACLSIM_ACLNNOP_ACLNN_ELU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = scale * (self > 0 ? self : alpha * (exp(inputScale * self) - 1))`.
aclnnStatus aclnnEluGetWorkspaceSize(const aclTensor *self,
                                     const aclScalar *alpha,
                                     const aclScalar *scale,
                                     const aclScalar *inputScale,
                                     aclTensor *out,
                                     uint64_t *workspaceSize,
                                     aclOpExecutor **executor);

// Queues the work that `aclnnEluGetWorkspaceSize` planned.
aclnnStatus aclnnElu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnElu` in place.
aclnnStatus aclnnInplaceEluGetWorkspaceSize(aclTensor *selfRef,
                                            const aclScalar *alpha,
                                            const aclScalar *scale,
                                            const aclScalar *inputScale,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnInplaceEluGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceElu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ELU_H */
