// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INDEX_COPY_H
#define ACLSIM_ACLNNOP_ACLNN_INDEX_COPY_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `outRef` = `selfRef`, with slice `index[j]` along `dim` replaced by slice `j` of `source`.
aclnnStatus aclnnIndexCopyGetWorkspaceSize(aclTensor *selfRef,
                                           int64_t dim,
                                           const aclTensor *index,
                                           const aclTensor *source,
                                           aclTensor *outRef,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnIndexCopyGetWorkspaceSize` planned.
aclnnStatus aclnnIndexCopy(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans replacing slice `index[j]` of `selfRef` along `dim` by slice `j` of `source`.
aclnnStatus aclnnInplaceIndexCopyGetWorkspaceSize(aclTensor *selfRef,
                                                  int64_t dim,
                                                  const aclTensor *index,
                                                  const aclTensor *source,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnInplaceIndexCopyGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceIndexCopy(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INDEX_COPY_H */
