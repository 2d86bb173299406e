// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FOREACH_ADDCMUL_SCALAR_LIST_H
#define ACLSIM_ACLNNOP_ACLNN_FOREACH_ADDCMUL_SCALAR_LIST_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i] = x1[i] + scalars[i] * x2[i] * x3[i]`, where `scalars` is a tensor of their type.
aclnnStatus aclnnForeachAddcmulScalarListGetWorkspaceSize(const aclTensorList *x1,
                                                          const aclTensorList *x2,
                                                          const aclTensorList *x3,
                                                          const aclTensor *scalars,
                                                          const aclTensorList *out,
                                                          uint64_t *workspaceSize,
                                                          aclOpExecutor **executor);

// Queues the work that `aclnnForeachAddcmulScalarListGetWorkspaceSize` planned.
aclnnStatus aclnnForeachAddcmulScalarList(void *workspace,
                                          uint64_t workspaceSize,
                                          aclOpExecutor *executor,
                                          aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FOREACH_ADDCMUL_SCALAR_LIST_H */
