// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UNIQUE2_H
#define ACLSIM_ACLNNOP_ACLNN_UNIQUE2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnUnique`, and `countsOut` = how often each occurs.
aclnnStatus aclnnUnique2GetWorkspaceSize(const aclTensor *self,
                                         bool sorted,
                                         bool returnInverse,
                                         bool returnCounts,
                                         aclTensor *valueOut,
                                         aclTensor *inverseOut,
                                         aclTensor *countsOut,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnUnique2GetWorkspaceSize` planned.
aclnnStatus aclnnUnique2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UNIQUE2_H */
