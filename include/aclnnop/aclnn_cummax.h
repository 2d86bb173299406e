// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CUMMAX_H
#define ACLSIM_ACLNNOP_ACLNN_CUMMAX_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `valuesOut` = the largest element so far of `self` along `dim`, and `indicesOut` = its position.
aclnnStatus aclnnCummaxGetWorkspaceSize(const aclTensor *self,
                                        int64_t dim,
                                        aclTensor *valuesOut,
                                        aclTensor *indicesOut,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnCummaxGetWorkspaceSize` planned.
aclnnStatus aclnnCummax(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CUMMAX_H */
