// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BUCKETIZE_H
#define ACLSIM_ACLNNOP_ACLNN_BUCKETIZE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = how many of the sorted `boundaries` are below each element of `self`, or not above it if `right`.
aclnnStatus aclnnBucketizeGetWorkspaceSize(const aclTensor *self,
                                           const aclTensor *boundaries,
                                           bool outInt32,
                                           bool right,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnBucketizeGetWorkspaceSize` planned.
aclnnStatus aclnnBucketize(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BUCKETIZE_H */
