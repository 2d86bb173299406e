// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SWI_GLU_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_SWI_GLU_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans the gradient of `aclnnSwiGlu`.
aclnnStatus aclnnSwiGluGradGetWorkspaceSize(const aclTensor *yGrad,
                                            const aclTensor *x,
                                            int64_t dim,
                                            const aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnSwiGluGradGetWorkspaceSize` planned.
aclnnStatus aclnnSwiGluGrad(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SWI_GLU_GRAD_H */
