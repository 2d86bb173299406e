// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INDEX_FILL_H
#define ACLSIM_ACLNNOP_ACLNN_INDEX_FILL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `self`, with `value` in the slices along `dim` that `index` holds. One out of range is passed over.
aclnnStatus aclnnIndexFillGetWorkspaceSize(const aclTensor *self,
                                           int64_t dim,
                                           const aclTensor *index,
                                           const aclScalar *value,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnIndexFillGetWorkspaceSize` planned.
aclnnStatus aclnnIndexFill(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `value` in the slices of `selfRef` along `dim` that `index` holds. One out of range is passed over.
aclnnStatus aclnnInplaceIndexFillGetWorkspaceSize(aclTensor *selfRef,
                                                  int64_t dim,
                                                  const aclTensor *index,
                                                  const aclScalar *value,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnInplaceIndexFillGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceIndexFill(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INDEX_FILL_H */
