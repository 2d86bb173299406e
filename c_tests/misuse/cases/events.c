// Uses of events and streams that the card does not honour, though the vendor's code returns 0.

#include "misuse/case.h"

static aclrtContext home;

static aclrtStream enter_device_1(void) {
    aclrtStream stream;
    OK(aclrtGetCurrentContext(&home));
    OK(aclrtSetDevice(1));
    OK(aclrtCreateStream(&stream));
    return stream;
}

static void leave_device_1(aclrtStream stream) {
    OK(aclrtDestroyStream(stream));
    OK(aclrtResetDevice(1));
    OK(aclrtSetCurrentContext(home));
}

CASE(event_is_recorded_on_another_device) {
    aclrtEvent event = EX_EVENT(); // related: creation
    UNLESS_WRONG(aclrtRecordEvent(event, first));
    aclrtStream stream = enter_device_1();
    IF_WRONG(107003, aclrtRecordEvent(event, stream)); // finding: wrong-context "device 0" "device 1"
    OK(aclrtSynchronizeEvent(event));
    leave_device_1(stream);
}

CASE(atlas_a2_waits_for_another_devices_event_against_its_manual) {
    aclrtEvent event = EX_EVENT(); // related: creation
    void *memory = FRESH(64);
    OK(FILL(memory, 1, 64, first));
    OK(aclrtRecordEvent(event, first));
    aclrtStream stream = enter_device_1();
    OK(wrong ? aclrtStreamWaitEvent(stream, event) : aclrtSynchronizeEvent(event)); // finding: undocumented
    leave_device_1(stream);
    EXPECT(1, BYTE_AT(memory));
}

CASE(ascend310p_skips_the_wait_for_another_devices_event) {
    OK(aclsimSetProduct("Ascend310P"));
    aclrtEvent event = EVENT(); // related: creation
    OK(aclrtRecordEvent(event, first));
    aclrtStream stream = enter_device_1();
    IF_WRONG(0, aclrtStreamWaitEvent(stream, event)); // finding: wrong-context "does not wait"
    leave_device_1(stream);
}

CASE(event_is_reset_on_another_device) {
    aclrtEvent event = FLAG_EVENT(); // related: creation
    UNLESS_WRONG(aclrtResetEvent(event, first));
    aclrtStream stream = enter_device_1();
    IF_WRONG(0, aclrtResetEvent(event, stream)); // finding: warning wrong-context "resets"
    leave_device_1(stream);
}

CASE(event_is_recorded_again_without_a_reset) {
    aclrtEvent event = FLAG_EVENT(); // related: creation
    for (int round = 0; round < 3; round++) {
        OK(aclrtRecordEvent(event, first)); // related: launch
        OK(aclrtStreamWaitEvent(second, event)); // finding: undocumented x2 "without aclrtResetEvent"
        UNLESS_WRONG(aclrtResetEvent(event, second));
        OK(SYNC(second));
    }
}

CORRECT(other_kinds_and_the_host_need_no_reset) {
    aclrtEvent plain = EVENT(), extended = EX_EVENT(), flagged = FLAG_EVENT();
    for (int round = 0; round < 3; round++) {
        OK(aclrtRecordEvent(plain, first) || aclrtStreamWaitEvent(second, plain));
        OK(aclrtRecordEvent(extended, first) || aclrtStreamWaitEvent(second, extended));
        OK(aclrtRecordEvent(flagged, first) || aclrtSynchronizeEvent(flagged));
    }
}

CASE(reset_may_overtake_another_streams_wait) {
    aclrtEvent event = FLAG_EVENT();
    OK(aclrtRecordEvent(event, first));
    OK(aclrtStreamWaitEvent(second, event));
    OK(aclrtStreamWaitEvent(NULL, event)); // related: wait
    UNLESS_WRONG(ORDER(NULL, second));
    OK(aclrtResetEvent(event, second)); // finding: warning deadlock "reset"
}

CASE(plain_event_is_reset) {
    aclrtEvent event = wrong ? EVENT() : FLAG_EVENT(); // related: creation
    OK(aclrtRecordEvent(event, first));
    OK(aclrtResetEvent(event, first)); // finding: undocumented "aclrtCreateEvent"
}

CASE(default_stream_of_ascend310p_gets_a_failure_mode) {
    OK(aclsimSetProduct(wrong ? "Ascend310P" : "Ascend910B"));
    OK(aclrtSetStreamFailureMode(NULL, ACL_CONTINUE_ON_FAILURE)); // finding: undocumented "default stream"
}
