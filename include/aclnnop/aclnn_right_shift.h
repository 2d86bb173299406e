// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RIGHT_SHIFT_H
#define ACLSIM_ACLNNOP_ACLNN_RIGHT_SHIFT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = input >> shiftBits`, with broadcasting and type promotion. A signed integer keeps its sign.
aclnnStatus aclnnRightShiftGetWorkspaceSize(const aclTensor *input,
                                            const aclTensor *shiftBits,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnRightShiftGetWorkspaceSize` planned.
aclnnStatus aclnnRightShift(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RIGHT_SHIFT_H */
