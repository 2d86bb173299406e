// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LOGSOFTMAX_H
#define ACLSIM_ACLNNOP_ACLNN_LOGSOFTMAX_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self - ln(sum(exp(self)))`, with the sum along `dim`. `self` is first converted to the type of `out`.
aclnnStatus aclnnLogSoftmaxGetWorkspaceSize(const aclTensor *self,
                                            int64_t dim,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnLogSoftmaxGetWorkspaceSize` planned.
aclnnStatus aclnnLogSoftmax(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LOGSOFTMAX_H */
