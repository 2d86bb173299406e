// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_KTHVALUE_H
#define ACLSIM_ACLNNOP_ACLNN_KTHVALUE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `valuesOut` = the `k`th smallest elements of `self` along `dim`, and `indicesOut` = where each is.
aclnnStatus aclnnKthvalueGetWorkspaceSize(const aclTensor *self,
                                          int64_t k,
                                          int64_t dim,
                                          bool keepdim,
                                          aclTensor *valuesOut,
                                          aclTensor *indicesOut,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnKthvalueGetWorkspaceSize` planned.
aclnnStatus aclnnKthvalue(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_KTHVALUE_H */
