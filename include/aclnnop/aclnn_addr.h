// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADDR_H
#define ACLSIM_ACLNNOP_ACLNN_ADDR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i][j] = beta * self[i][j] + alpha * vec1[i] * vec2[j]`, with `self` broadcast. A null factor is 1.
aclnnStatus aclnnAddrGetWorkspaceSize(const aclTensor *self,
                                      const aclTensor *vec1,
                                      const aclTensor *vec2,
                                      const aclScalar *betaOptional,
                                      const aclScalar *alphaOptional,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnAddrGetWorkspaceSize` planned.
aclnnStatus aclnnAddr(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef[i][j] = beta * selfRef[i][j] + alpha * vec1[i] * vec2[j]`.
aclnnStatus aclnnInplaceAddrGetWorkspaceSize(aclTensor *selfRef,
                                             const aclTensor *vec1,
                                             const aclTensor *vec2,
                                             const aclScalar *betaOptional,
                                             const aclScalar *alphaOptional,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnInplaceAddrGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceAddr(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADDR_H */
