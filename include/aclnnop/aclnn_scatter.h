// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SCATTER_H
#define ACLSIM_ACLNNOP_ACLNN_SCATTER_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnScatter` with `selfRef` as its own output.
aclnnStatus aclnnInplaceScatterGetWorkspaceSize(aclTensor *selfRef,
                                                int64_t dim,
                                                const aclTensor *index,
                                                const aclTensor *src,
                                                int64_t reduce,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInplaceScatterGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceScatter(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnScatterValue` with `selfRef` as its own output.
aclnnStatus aclnnInplaceScatterValueGetWorkspaceSize(aclTensor *selfRef,
                                                     int64_t dim,
                                                     const aclTensor *index,
                                                     const aclScalar *value,
                                                     int64_t reduce,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnInplaceScatterValueGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceScatterValue(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

// Plans `out` = `self`, with each `src[i]` sent to position `i` with the coordinate on `dim` replaced by `index[i]`.
// `reduce` is 0 to assign, 1 to add or 2 to multiply.
aclnnStatus aclnnScatterGetWorkspaceSize(const aclTensor *self,
                                         int64_t dim,
                                         const aclTensor *index,
                                         const aclTensor *src,
                                         int64_t reduce,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnScatterGetWorkspaceSize` planned.
aclnnStatus aclnnScatter(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnScatter` with `value` for every element of `src`.
aclnnStatus aclnnScatterValueGetWorkspaceSize(const aclTensor *self,
                                              int64_t dim,
                                              const aclTensor *index,
                                              const aclScalar *value,
                                              int64_t reduce,
                                              aclTensor *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnScatterValueGetWorkspaceSize` planned.
aclnnStatus aclnnScatterValue(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SCATTER_H */
