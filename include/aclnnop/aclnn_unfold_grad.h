// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_UNFOLD_GRAD_H
#define ACLSIM_ACLNNOP_ACLNN_UNFOLD_GRAD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `gradIn`, of shape `inputSizes`, = the windows in `gradOut`, each added to its place along `dim`. They are
// `size` long, start every `step` elements, and run along the last axis of `gradOut`. A null gives 561103.
aclnnStatus aclnnUnfoldGradGetWorkspaceSize(const aclTensor *gradOut,
                                            const aclIntArray *inputSizes,
                                            int64_t dim,
                                            int64_t size,
                                            int64_t step,
                                            const aclTensor *gradIn,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnUnfoldGradGetWorkspaceSize` planned.
aclnnStatus aclnnUnfoldGrad(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_UNFOLD_GRAD_H */
