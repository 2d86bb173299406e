// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_TRIANGULAR_SOLVE_H
#define ACLSIM_ACLNNOP_ACLNN_TRIANGULAR_SOLVE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans solving `A @ xOut = self`, with one triangle of `A`, or its conjugate transpose. `mOut` gets `A`, broadcast.
// A null gives 561103.
aclnnStatus aclnnTriangularSolveGetWorkspaceSize(const aclTensor *self,
                                                 const aclTensor *A,
                                                 bool upper,
                                                 bool transpose,
                                                 bool unitriangular,
                                                 aclTensor *xOut,
                                                 aclTensor *mOut,
                                                 uint64_t *workspaceSize,
                                                 aclOpExecutor **executor);

// Queues the work that `aclnnTriangularSolveGetWorkspaceSize` planned.
aclnnStatus aclnnTriangularSolve(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_TRIANGULAR_SOLVE_H */
