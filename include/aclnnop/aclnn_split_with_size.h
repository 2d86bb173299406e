// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SPLIT_WITH_SIZE_H
#define ACLSIM_ACLNNOP_ACLNN_SPLIT_WITH_SIZE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = pieces of `self` of the lengths `splitSize` along `dim`.
aclnnStatus aclnnSplitWithSizeGetWorkspaceSize(const aclTensor *self,
                                               const aclIntArray *splitSize,
                                               int64_t dim,
                                               aclTensorList *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnSplitWithSizeGetWorkspaceSize` planned.
aclnnStatus aclnnSplitWithSize(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SPLIT_WITH_SIZE_H */
