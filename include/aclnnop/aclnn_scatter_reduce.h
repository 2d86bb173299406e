// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SCATTER_REDUCE_H
#define ACLSIM_ACLNNOP_ACLNN_SCATTER_REDUCE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnScatterReduce` with `selfRef` as its own output.
aclnnStatus aclnnInplaceScatterReduceGetWorkspaceSize(aclTensor *selfRef,
                                                      int64_t dim,
                                                      const aclTensor *index,
                                                      const aclTensor *src,
                                                      int64_t reduce,
                                                      bool includeSelf,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnInplaceScatterReduceGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceScatterReduce(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

// Plans `aclnnScatter`, where `reduce` may also be 3 for the largest, 4 for the smallest and 5 for the mean. Without
// `includeSelf`, an element that is updated loses its own value.
aclnnStatus aclnnScatterReduceGetWorkspaceSize(const aclTensor *self,
                                               int64_t dim,
                                               const aclTensor *index,
                                               const aclTensor *src,
                                               int64_t reduce,
                                               bool includeSelf,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnScatterReduceGetWorkspaceSize` planned.
aclnnStatus aclnnScatterReduce(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SCATTER_REDUCE_H */
