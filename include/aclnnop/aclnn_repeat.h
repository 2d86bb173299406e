// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_REPEAT_H
#define ACLSIM_ACLNNOP_ACLNN_REPEAT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = `repeats[i]` copies of `self` along each axis `i`, with the last axes aligned.
aclnnStatus aclnnRepeatGetWorkspaceSize(const aclTensor *self,
                                        const aclIntArray *repeats,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnRepeatGetWorkspaceSize` planned.
aclnnStatus aclnnRepeat(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_REPEAT_H */
