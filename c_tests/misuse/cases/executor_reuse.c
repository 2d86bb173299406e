// An executor is used after phase two has consumed it, or as only a repeatable one may be.

#include "misuse/case.h"

CASE(launched_twice) {
    Plan plan = SOME_PLAN(); // related: creation
    void *workspace = FRESH(plan.size);
    UNLESS_WRONG(aclSetAclOpExecutorRepeatable(plan.executor));
    OK(aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // related: launch
    REFUSED(161002, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: executor-reuse
    UNLESS_WRONG(aclDestroyAclOpExecutor(plan.executor));
}

CASE(made_repeatable_too_late) {
    Plan plan = SOME_PLAN(); // related: creation
    IF_WRONG(0, aclnnInplaceCopy(FRESH(plan.size), plan.size, plan.executor, first)); // related: launch
    REFUSED(161002, aclSetAclOpExecutorRepeatable(plan.executor)); // finding: executor-reuse
    UNLESS_WRONG(aclDestroyAclOpExecutor(plan.executor));
}

CASE(retried_after_a_failed_launch) {
    Plan plan = SOME_PLAN(); // related: creation
    void *workspace = FRESH(plan.size);
    OK(aclsimInjectFault("aclnnInplaceCopy"));
    EXPECT(361001, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // related: launch
    plan = wrong ? plan : SOME_PLAN();
    REFUSED(161002, aclnnInplaceCopy(workspace, plan.size, plan.executor, first)); // finding: executor-reuse
}

CASE(output_moved_under_an_ordinary_executor) {
    const float three[] = {3};
    void *old = DEVICE(4), *new = DEVICE(4);
    aclTensor *out = TENSOR(ACL_INT8, old, 1);
    Plan plan = PLAN(Cast, FLOATS(UPLOADED(three), 1), ACL_INT8, out);
    UNLESS_WRONG(aclSetAclOpExecutorRepeatable(plan.executor));
    OK(aclSetRawTensorAddr(out, new));
    OK(aclnnCast(FRESH(plan.size), plan.size, plan.executor, first)); // finding: executor-reuse "old address"
    OK(SYNC(first));
    EXPECT(3, BYTE_AT(wrong ? old : new));
    EXPECT(0, BYTE_AT(wrong ? new : old));
    UNLESS_WRONG(aclDestroyAclOpExecutor(plan.executor));
}
