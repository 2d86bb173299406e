// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ROLL_H
#define ACLSIM_ACLNNOP_ACLNN_ROLL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `x`, rotated by `shifts[i]` along each axis `dims[i]`, or as one row if there are no `dims`.
aclnnStatus aclnnRollGetWorkspaceSize(const aclTensor *x,
                                      const aclIntArray *shifts,
                                      const aclIntArray *dims,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnRollGetWorkspaceSize` planned.
aclnnStatus aclnnRoll(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ROLL_H */
