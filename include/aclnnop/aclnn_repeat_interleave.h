// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_H
#define ACLSIM_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the elements of `self` in row-major order, each as often as `repeats` says; `outputSize` in all.
aclnnStatus aclnnRepeatInterleaveGetWorkspaceSize(const aclTensor *self,
                                                  const aclTensor *repeats,
                                                  int64_t outputSize,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnRepeatInterleaveGetWorkspaceSize` planned.
aclnnStatus aclnnRepeatInterleave(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = the elements of `self` in row-major order, each `repeats` times; `outputSize` in all.
aclnnStatus aclnnRepeatInterleaveIntGetWorkspaceSize(const aclTensor *self,
                                                     int64_t repeats,
                                                     int64_t outputSize,
                                                     aclTensor *out,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnRepeatInterleaveIntGetWorkspaceSize` planned.
aclnnStatus aclnnRepeatInterleaveInt(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

// Plans `out` = the slices of `self` along `dim`, each `repeats` times; `outputSize` in all.
aclnnStatus aclnnRepeatInterleaveIntWithDimGetWorkspaceSize(const aclTensor *self,
                                                            int64_t repeats,
                                                            int64_t dim,
                                                            int64_t outputSize,
                                                            aclTensor *out,
                                                            uint64_t *workspaceSize,
                                                            aclOpExecutor **executor);

// Queues the work that `aclnnRepeatInterleaveIntWithDimGetWorkspaceSize` planned.
aclnnStatus aclnnRepeatInterleaveIntWithDim(void *workspace,
                                            uint64_t workspaceSize,
                                            aclOpExecutor *executor,
                                            aclrtStream stream);

// Plans `out` = each position `i` of `repeats`, `repeats[i]` times; `outputSize` in all.
aclnnStatus aclnnRepeatInterleaveTensorGetWorkspaceSize(const aclTensor *repeats,
                                                        int64_t outputSize,
                                                        aclTensor *out,
                                                        uint64_t *workspaceSize,
                                                        aclOpExecutor **executor);

// Queues the work that `aclnnRepeatInterleaveTensorGetWorkspaceSize` planned.
aclnnStatus aclnnRepeatInterleaveTensor(void *workspace,
                                        uint64_t workspaceSize,
                                        aclOpExecutor *executor,
                                        aclrtStream stream);

// Plans `out` = the slices of `self` along `dim`, each as often as `repeats` says; `outputSize` in all.
aclnnStatus aclnnRepeatInterleaveWithDimGetWorkspaceSize(const aclTensor *self,
                                                         const aclTensor *repeats,
                                                         int64_t dim,
                                                         int64_t outputSize,
                                                         aclTensor *out,
                                                         uint64_t *workspaceSize,
                                                         aclOpExecutor **executor);

// Queues the work that `aclnnRepeatInterleaveWithDimGetWorkspaceSize` planned.
aclnnStatus aclnnRepeatInterleaveWithDim(void *workspace,
                                         uint64_t workspaceSize,
                                         aclOpExecutor *executor,
                                         aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_REPEAT_INTERLEAVE_H */
