// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ROUND_H
#define ACLSIM_ACLNNOP_ACLNN_ROUND_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans rounding `selfRef` to the nearest whole number.
aclnnStatus aclnnInplaceRoundGetWorkspaceSize(const aclTensor *selfRef,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRoundGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRound(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans rounding `selfRef` to so many `decimals`.
aclnnStatus aclnnInplaceRoundDecimalsGetWorkspaceSize(aclTensor *selfRef,
                                                      int64_t decimals,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRoundDecimalsGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRoundDecimals(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

// Plans `out` = the whole number nearest to `self`, and the even one for a tie.
aclnnStatus aclnnRoundGetWorkspaceSize(const aclTensor *self,
                                       aclTensor *out,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnRoundGetWorkspaceSize` planned.
aclnnStatus aclnnRound(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = `self` rounded to so many `decimals`, with ties to even. A negative number rounds to tens and beyond.
aclnnStatus aclnnRoundDecimalsGetWorkspaceSize(const aclTensor *self,
                                               int64_t decimals,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnRoundDecimalsGetWorkspaceSize` planned.
aclnnStatus aclnnRoundDecimals(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ROUND_H */
