// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CDIST_BACKWARD_H
#define ACLSIM_ACLNNOP_ACLNN_CDIST_BACKWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the gradient by `x1` of `cdist`, the result of `aclnnCdist`. A `p` of -1 stands for infinity.
aclnnStatus aclnnCdistBackwardGetWorkspaceSize(const aclTensor *grad,
                                               const aclTensor *x1,
                                               const aclTensor *x2,
                                               const aclTensor *cdist,
                                               float p,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnCdistBackwardGetWorkspaceSize` planned.
aclnnStatus aclnnCdistBackward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CDIST_BACKWARD_H */
