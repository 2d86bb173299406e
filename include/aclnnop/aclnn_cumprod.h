// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CUMPROD_H
#define ACLSIM_ACLNNOP_ACLNN_CUMPROD_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the running product of `input` along `dim`, in the type of `out`. `dtype` is that or undefined.
aclnnStatus aclnnCumprodGetWorkspaceSize(const aclTensor *input,
                                         const aclScalar *dim,
                                         aclDataType dtype,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnCumprodGetWorkspaceSize` planned.
aclnnStatus aclnnCumprod(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans replacing `input` by its running product along `dim`.
aclnnStatus aclnnInplaceCumprodGetWorkspaceSize(aclTensor *input,
                                                const aclScalar *dim,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInplaceCumprodGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceCumprod(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CUMPROD_H */
