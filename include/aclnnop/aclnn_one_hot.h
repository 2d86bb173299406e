// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ONE_HOT_H
#define ACLSIM_ACLNNOP_ACLNN_ONE_HOT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `onValue` where the position along the new `axis` is the element of `self`, and `offValue` elsewhere.
// An element that is not below `numClasses`, or is negative, marks nothing.
aclnnStatus aclnnOneHotGetWorkspaceSize(const aclTensor *self,
                                        int32_t numClasses,
                                        const aclTensor *onValue,
                                        const aclTensor *offValue,
                                        int64_t axis,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnOneHotGetWorkspaceSize` planned.
aclnnStatus aclnnOneHot(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ONE_HOT_H */
