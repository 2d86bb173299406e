// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_PDIST_FORWARD_H
#define ACLSIM_ACLNNOP_ACLNN_PDIST_FORWARD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnPdist`, with `p` as a scalar. A null gives 561103.
aclnnStatus aclnnPdistForwardGetWorkspaceSize(const aclTensor *self,
                                              const aclScalar *pScalar,
                                              aclTensor *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnPdistForwardGetWorkspaceSize` planned.
aclnnStatus aclnnPdistForward(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_PDIST_FORWARD_H */
