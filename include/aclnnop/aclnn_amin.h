// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_AMIN_H
#define ACLSIM_ACLNNOP_ACLNN_AMIN_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the smallest elements of `self` along `dim`, or along all axes if there are none.
aclnnStatus aclnnAminGetWorkspaceSize(const aclTensor *self,
                                      const aclIntArray *dim,
                                      bool keepDim,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnAminGetWorkspaceSize` planned.
aclnnStatus aclnnAmin(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_AMIN_H */
