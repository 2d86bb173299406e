// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LEFT_SHIFT_H
#define ACLSIM_ACLNNOP_ACLNN_LEFT_SHIFT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self << shiftBits`, with broadcasting and type promotion.
aclnnStatus aclnnLeftShiftGetWorkspaceSize(const aclTensor *self,
                                           const aclTensor *shiftBits,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnLeftShiftGetWorkspaceSize` planned.
aclnnStatus aclnnLeftShift(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self << shiftBits` for a scalar `shiftBits`.
aclnnStatus aclnnLeftShiftsGetWorkspaceSize(const aclTensor *self,
                                            const aclScalar *shiftBits,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnLeftShiftsGetWorkspaceSize` planned.
aclnnStatus aclnnLeftShifts(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LEFT_SHIFT_H */
