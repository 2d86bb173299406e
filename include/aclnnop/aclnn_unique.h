// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UNIQUE_H
#define ACLSIM_ACLNNOP_ACLNN_UNIQUE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `valueOut` = the distinct elements of `self` in rising order, and `inverseOut` = the place of each element
// among them. Phase two waits for the stream, and gives `valueOut` the shape of the result.
aclnnStatus aclnnUniqueGetWorkspaceSize(const aclTensor *self,
                                        bool sorted,
                                        bool returnInverse,
                                        aclTensor *valueOut,
                                        aclTensor *inverseOut,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnUniqueGetWorkspaceSize` planned.
aclnnStatus aclnnUnique(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UNIQUE_H */
