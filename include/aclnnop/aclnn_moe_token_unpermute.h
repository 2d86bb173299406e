// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MOE_TOKEN_UNPERMUTE_H
#define ACLSIM_ACLNNOP_ACLNN_MOE_TOKEN_UNPERMUTE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out[i]` = the sum over each choice `j` of `probsOptional[i, j]` times row `sortedIndices[i * k + j]` of
// `permutedTokens`. A row past their end adds nothing. `restoreShapeOptional` is not used.
aclnnStatus aclnnMoeTokenUnpermuteGetWorkspaceSize(const aclTensor *permutedTokens,
                                                   const aclTensor *sortedIndices,
                                                   const aclTensor *probsOptional,
                                                   bool paddedMode,
                                                   const aclIntArray *restoreShapeOptional,
                                                   aclTensor *out,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnMoeTokenUnpermuteGetWorkspaceSize` planned.
aclnnStatus aclnnMoeTokenUnpermute(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MOE_TOKEN_UNPERMUTE_H */
