// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DIV_H
#define ACLSIM_ACLNNOP_ACLNN_DIV_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = self / other`, with broadcasting and type promotion. Integers are divided as FLOAT.
aclnnStatus aclnnDivGetWorkspaceSize(const aclTensor *self,
                                     const aclTensor *other,
                                     aclTensor *out,
                                     uint64_t *workspaceSize,
                                     aclOpExecutor **executor);

// Queues the work that `aclnnDivGetWorkspaceSize` planned.
aclnnStatus aclnnDiv(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self / other`: as it is for `mode` 0, rounded towards zero for 1, and rounded down for 2.
aclnnStatus aclnnDivModGetWorkspaceSize(const aclTensor *self,
                                        const aclTensor *other,
                                        int32_t mode,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnDivModGetWorkspaceSize` planned.
aclnnStatus aclnnDivMod(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self / other` for a scalar `other`, rounded as by `aclnnDivMod`.
aclnnStatus aclnnDivModsGetWorkspaceSize(const aclTensor *self,
                                         const aclScalar *other,
                                         int32_t mode,
                                         aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnDivModsGetWorkspaceSize` planned.
aclnnStatus aclnnDivMods(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out = self / other` for a scalar `other`.
aclnnStatus aclnnDivsGetWorkspaceSize(const aclTensor *self,
                                      const aclScalar *other,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnDivsGetWorkspaceSize` planned.
aclnnStatus aclnnDivs(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef /= other`.
aclnnStatus aclnnInplaceDivGetWorkspaceSize(aclTensor *selfRef,
                                            const aclTensor *other,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnInplaceDivGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceDiv(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef /= other`, rounded as by `aclnnDivMod`.
aclnnStatus aclnnInplaceDivModGetWorkspaceSize(aclTensor *selfRef,
                                               const aclTensor *other,
                                               int32_t mode,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnInplaceDivModGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceDivMod(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef /= other` for a scalar `other`, rounded as by `aclnnDivMod`.
aclnnStatus aclnnInplaceDivModsGetWorkspaceSize(aclTensor *selfRef,
                                                const aclScalar *other,
                                                int32_t mode,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnInplaceDivModsGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceDivMods(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef /= other` for a scalar `other`.
aclnnStatus aclnnInplaceDivsGetWorkspaceSize(aclTensor *selfRef,
                                             const aclScalar *other,
                                             uint64_t *workspaceSize,
                                             aclOpExecutor **executor);

// Queues the work that `aclnnInplaceDivsGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceDivs(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DIV_H */
