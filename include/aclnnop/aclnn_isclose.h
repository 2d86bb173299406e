// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ISCLOSE_H
#define ACLSIM_ACLNNOP_ACLNN_ISCLOSE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = |self - other| <= atol + rtol * |other|`, with broadcasting. An infinity is close only to itself, and
// NaN to NaN if `equalNan` is true.
aclnnStatus aclnnIsCloseGetWorkspaceSize(const aclTensor *self,
                                         const aclTensor *other,
                                         double rtol,
                                         double atol,
                                         bool equalNan,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnIsCloseGetWorkspaceSize` planned.
aclnnStatus aclnnIsClose(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ISCLOSE_H */
