// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SEARCHSORTED_H
#define ACLSIM_ACLNNOP_ACLNN_SEARCHSORTED_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the first place in its row of `sortedSequence` where each element of `self` keeps it sorted, or the
// last if `right`. `sorter`, if given, has the positions that sort each row.
aclnnStatus aclnnSearchSortedGetWorkspaceSize(const aclTensor *sortedSequence,
                                              const aclTensor *self,
                                              bool outInt32,
                                              bool right,
                                              const aclTensor *sorter,
                                              aclTensor *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnSearchSortedGetWorkspaceSize` planned.
aclnnStatus aclnnSearchSorted(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// As `aclnnSearchSorted`, for one value, which is first converted to FLOAT and then to the type of the sequence.
aclnnStatus aclnnSearchSortedsGetWorkspaceSize(const aclTensor *sortedSequence,
                                               const aclScalar *self,
                                               bool outInt32,
                                               bool right,
                                               const aclTensor *sorter,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnSearchSortedsGetWorkspaceSize` planned.
aclnnStatus aclnnSearchSorteds(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SEARCHSORTED_H */
