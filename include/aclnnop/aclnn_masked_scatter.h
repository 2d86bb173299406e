// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MASKED_SCATTER_H
#define ACLSIM_ACLNNOP_ACLNN_MASKED_SCATTER_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans writing the first elements of `source`, one after another, to those of `selfRef` where `mask` is true.
aclnnStatus aclnnInplaceMaskedScatterGetWorkspaceSize(aclTensor *selfRef,
                                                      const aclTensor *mask,
                                                      const aclTensor *source,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnInplaceMaskedScatterGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceMaskedScatter(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MASKED_SCATTER_H */
