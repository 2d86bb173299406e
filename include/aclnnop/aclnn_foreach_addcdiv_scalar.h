// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = x1[i] + scalar * x2[i] / x3[i]`, where `scalar` is a tensor.
aclnnStatus aclnnForeachAddcdivScalarGetWorkspaceSize(const aclTensorList *x1,
                                                      const aclTensorList *x2,
                                                      const aclTensorList *x3,
                                                      const aclTensor *scalar,
                                                      aclTensorList *out,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnForeachAddcdivScalarGetWorkspaceSize` planned.
aclnnStatus aclnnForeachAddcdivScalar(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_H */
