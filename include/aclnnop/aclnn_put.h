// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_PUT_H
#define ACLSIM_ACLNNOP_ACLNN_PUT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans writing each element of `source` to the element of `selfRef` that `index` numbers, or adding it there.
aclnnStatus aclnnInplacePutGetWorkspaceSize(aclTensor *selfRef,
                                            const aclTensor *index,
                                            const aclTensor *source,
                                            bool accumulate,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnInplacePutGetWorkspaceSize` planned.
aclnnStatus aclnnInplacePut(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_PUT_H */
