// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_FILL_DIAGONAL_H
#define ACLSIM_ACLNNOP_ACLNN_FILL_DIAGONAL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans setting the diagonal of `selfRef` to `fillValue`. With `wrap`, that of a tall matrix starts again after a gap
// of one row.
aclnnStatus aclnnInplaceFillDiagonalGetWorkspaceSize(aclTensor *selfRef,
                                                     const aclScalar *fillValue,
                                                     bool wrap,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnInplaceFillDiagonalGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceFillDiagonal(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_FILL_DIAGONAL_H */
