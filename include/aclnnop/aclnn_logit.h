// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LOGIT_H
#define ACLSIM_ACLNNOP_ACLNN_LOGIT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = ln(p / (1 - p))`, where `p` is `input`, held between `eps` and `1 - eps` unless `eps` is negative.
aclnnStatus aclnnLogitGetWorkspaceSize(const aclTensor *input,
                                       double eps,
                                       const aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnLogitGetWorkspaceSize` planned.
aclnnStatus aclnnLogit(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LOGIT_H */
