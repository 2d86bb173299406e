// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_HISTC_H
#define ACLSIM_ACLNNOP_ACLNN_HISTC_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the counts of `self` in `bins` equal bins from `min` to `max`, or over its range if they are equal.
aclnnStatus aclnnHistcGetWorkspaceSize(const aclTensor *self,
                                       int64_t bins,
                                       const aclScalar *min,
                                       const aclScalar *max,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnHistcGetWorkspaceSize` planned.
aclnnStatus aclnnHistc(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_HISTC_H */
