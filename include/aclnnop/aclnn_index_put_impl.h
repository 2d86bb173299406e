// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INDEX_PUT_IMPL_H
#define ACLSIM_ACLNNOP_ACLNN_INDEX_PUT_IMPL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `selfRef[indices[0], indices[1], ...] = values`, as in NumPy, or `+=` with `accumulate`. An empty tensor in
// `indices` takes its whole axis.
aclnnStatus aclnnIndexPutImplGetWorkspaceSize(aclTensor *selfRef,
                                              const aclTensorList *indices,
                                              const aclTensor *values,
                                              bool accumulate,
                                              bool unsafe,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnIndexPutImplGetWorkspaceSize` planned.
aclnnStatus aclnnIndexPutImpl(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INDEX_PUT_IMPL_H */
