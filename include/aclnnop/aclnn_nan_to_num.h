// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_NAN_TO_NUM_H
#define ACLSIM_ACLNNOP_ACLNN_NAN_TO_NUM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans putting `nan`, `posinf` and `neginf` in the place of NaN and the two infinities in `selfRef`.
aclnnStatus aclnnInplaceNanToNumGetWorkspaceSize(aclTensor *selfRef,
                                                 float nan,
                                                 float posinf,
                                                 float neginf,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnInplaceNanToNumGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceNanToNum(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self`, with `nan`, `posinf` and `neginf` in the place of NaN and the two infinities.
aclnnStatus aclnnNanToNumGetWorkspaceSize(const aclTensor *self,
                                          float nan,
                                          float posinf,
                                          float neginf,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnNanToNumGetWorkspaceSize` planned.
aclnnStatus aclnnNanToNum(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_NAN_TO_NUM_H */
