// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SORT_H
#define ACLSIM_ACLNNOP_ACLNN_SORT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `valuesOut` = `self`, sorted along `dim`, and `indicesOut` = where each value was.
aclnnStatus aclnnSortGetWorkspaceSize(const aclTensor *self,
                                      bool stable,
                                      int64_t dim,
                                      bool descending,
                                      aclTensor *valuesOut,
                                      aclTensor *indicesOut,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnSortGetWorkspaceSize` planned.
aclnnStatus aclnnSort(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SORT_H */
