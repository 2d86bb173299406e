// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UNIQUE_CONSECUTIVE_H
#define ACLSIM_ACLNNOP_ACLNN_UNIQUE_CONSECUTIVE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnUniqueDim`, but only equal neighbours are merged. A `dim` of 1000 stands for the single elements.
aclnnStatus aclnnUniqueConsecutiveGetWorkspaceSize(const aclTensor *self,
                                                   bool returnInverse,
                                                   bool returnCounts,
                                                   int64_t dim,
                                                   aclTensor *valueOut,
                                                   aclTensor *inverseOut,
                                                   aclTensor *countsOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnUniqueConsecutiveGetWorkspaceSize` planned.
aclnnStatus aclnnUniqueConsecutive(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UNIQUE_CONSECUTIVE_H */
