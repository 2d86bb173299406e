// A handle is null, destroyed, forged or of another type.

#include "misuse/case.h"

CASE(stream_was_destroyed) {
    aclrtStream stream;
    OK(aclrtCreateStream(&stream)); // related: creation
    IF_WRONG(0, aclrtDestroyStream(stream)); // related: destruction
    REFUSED(107017, SYNC(stream)); // finding: bad-handle "destroyed by aclrtDestroyStream"
    UNLESS_WRONG(aclrtDestroyStream(stream));
}

CASE(launch_on_a_forged_stream) {
    aclTensor *out = FLOATS(FRESH(64), 16), *input = FLOATS(DEVICE(64), 16);
    REFUSED(361001, COPY(out, input, wrong ? (aclrtStream)&first : first)); // finding: bad-handle "not a handle"
}

CASE(stream_and_event_are_swapped) {
    aclrtEvent event = EVENT();
    void *a = wrong ? first : event, *b = wrong ? event : first;
    REFUSED(107017, aclrtRecordEvent(a, b)); // finding: bad-handle "is an aclrtStream"
}

CASE(event_is_null) {
    REFUSED(100000, aclrtRecordEvent(wrong ? NULL : EVENT(), first)); // finding: bad-handle "event is null"
}

CASE(tensor_is_null) {
    Plan plan;
    aclTensor *out = FLOATS(FRESH(64), 16), *input = wrong ? NULL : FLOATS(DEVICE(64), 16);
    REFUSED(161001, aclnnInplaceCopyGetWorkspaceSize(out, input, &plan.size, &plan.executor)); // finding: bad-handle
    UNLESS_WRONG(aclDestroyAclOpExecutor(plan.executor));
}

CASE(executor_is_null) {
    Plan plan = SOME_PLAN();
    IF_WRONG(161001, aclnnInplaceCopy(FRESH(plan.size), plan.size, NULL, first)); // finding: bad-handle
    OK(aclDestroyAclOpExecutor(plan.executor));
}

CASE(tensor_is_destroyed_between_the_phases) {
    aclTensor *input = NEW_TENSOR(ACL_FLOAT, DEVICE(64), 16); // related: creation
    Plan plan = PLAN(InplaceCopy, FLOATS(FRESH(64), 16), input);
    IF_WRONG(0, aclDestroyTensor(input)); // related: destruction
    REFUSED(161002, aclnnInplaceCopy(FRESH(plan.size), plan.size, plan.executor, first)); // finding: bad-handle "src"
    UNLESS_WRONG(aclDestroyTensor(input));
}

CASE(member_is_destroyed_after_its_list) {
    const aclTensor *member = NEW_TENSOR(ACL_FLOAT, NULL, 16); // related: creation
    OK(aclDestroyTensorList(aclCreateTensorList(&member, 1))); // related: destruction
    IF_WRONG(161002, aclDestroyTensor(member)); // finding: bad-handle "aclDestroyTensorList"
}

BARE_CASE(stream_is_used_after_a_reset) {
    aclrtStream stream;
    OK(aclrtSetDevice(0));
    OK(aclrtCreateStream(&stream)); // finding: leak // related: creation
    UNLESS_WRONG(aclrtDestroyStream(stream));
    OK(aclrtResetDevice(0)); // related: destruction
    IF_WRONG(107017, aclrtSynchronizeStream(stream)); // finding: bad-handle "aclrtResetDevice"
}

BARE_CASE(event_is_used_after_finalize) {
    aclrtEvent event;
    OK(aclInit(NULL));
    OK(aclrtSetDevice(0));
    OK(aclrtCreateEvent(&event)); // finding: leak // related: creation
    UNLESS_WRONG(aclrtDestroyEvent(event));
    OK(aclFinalize()); // related: destruction
    IF_WRONG(107017, aclrtSynchronizeEvent(event)); // finding: bad-handle "aclFinalize"
}
