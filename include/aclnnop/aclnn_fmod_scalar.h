// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FMOD_SCALAR_H
#define ACLSIM_ACLNNOP_ACLNN_FMOD_SCALAR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = fmod(self, other)` for a scalar `other`.
aclnnStatus aclnnFmodScalarGetWorkspaceSize(const aclTensor *self,
                                            const aclScalar *other,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnFmodScalarGetWorkspaceSize` planned.
aclnnStatus aclnnFmodScalar(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef = fmod(selfRef, other)` for a scalar `other`.
aclnnStatus aclnnInplaceFmodScalarGetWorkspaceSize(aclTensor *selfRef,
                                                   const aclScalar *other,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnInplaceFmodScalarGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceFmodScalar(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FMOD_SCALAR_H */
