// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_BITWISEAND_H
#define ACLSIM_ACLNNOP_ACLNN_BITWISEAND_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnBitwiseAndTensor` for tensors of one format.
aclnnStatus aclnnBitwiseAndTensorOutGetWorkspaceSize(const aclTensor *self,
                                                     const aclTensor *other,
                                                     aclTensor *out,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnBitwiseAndTensorOutGetWorkspaceSize` planned.
aclnnStatus aclnnBitwiseAndTensorOut(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

// Plans `self &= other` for tensors of one format.
aclnnStatus aclnnInplaceBitwiseAndTensorOutGetWorkspaceSize(const aclTensor *self,
                                                            const aclTensor *other,
                                                            uint64_t *workspaceSize,
                                                            aclOpExecutor **executor);

// Queues the work that `aclnnInplaceBitwiseAndTensorOutGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceBitwiseAndTensorOut(void *workspace,
                                            uint64_t workspaceSize,
                                            aclOpExecutor *executor,
                                            aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_BITWISEAND_H */
