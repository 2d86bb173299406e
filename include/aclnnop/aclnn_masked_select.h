// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MASKED_SELECT_H
#define ACLSIM_ACLNNOP_ACLNN_MASKED_SELECT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the elements of `self` where `mask` is true, with the two broadcast. `out` has room for all of them;
// phase two waits for the stream, and gives it the shape of the result.
aclnnStatus aclnnMaskedSelectGetWorkspaceSize(const aclTensor *self,
                                              const aclTensor *mask,
                                              aclTensor *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnMaskedSelectGetWorkspaceSize` planned.
aclnnStatus aclnnMaskedSelect(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MASKED_SELECT_H */
