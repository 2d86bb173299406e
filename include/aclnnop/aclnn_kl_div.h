// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_KL_DIV_H
#define ACLSIM_ACLNNOP_ACLNN_KL_DIV_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = target * (ln(target) - self)`, which is 0 where `target` is. With `logTarget`, `target` holds
// logarithms. `reduction` 1 gives their mean, 2 their sum, and 3 their sum divided by the length of the first axis.
aclnnStatus aclnnKlDivGetWorkspaceSize(const aclTensor *self,
                                       const aclTensor *target,
                                       int64_t reduction,
                                       bool logTarget,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnKlDivGetWorkspaceSize` planned.
aclnnStatus aclnnKlDiv(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_KL_DIV_H */
