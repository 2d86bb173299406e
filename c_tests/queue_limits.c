// How many events, streams and callback threads each product has, and that a query moves small work on.

#include <aclsim/aclsim.h>

#include "check.h"

enum { MOST_EVENTS = 65536 };
static aclrtEvent events[MOST_EVENTS];

static void events_that_can_be_waited_for_are_limited(const char *product, int most) {
    aclrtEvent plain, other;
    SUCCEEDS(aclsimSetProduct(product));
    SUCCEEDS(aclrtSetDevice(0));
    for (int number = 0; number < most; number++) {
        SUCCEEDS(aclrtCreateEventWithFlag(&events[number], ACL_EVENT_SYNC));
    }
    REFUSED(aclrtCreateEventWithFlag(&other, ACL_EVENT_SYNC), 207007, "the most that it allows");
    SUCCEEDS(aclrtCreateEventWithFlag(&other, ACL_EVENT_TIME_LINE));
    SUCCEEDS(aclrtRecordEvent(other, NULL) || aclrtDestroyEvent(other));
    SUCCEEDS(aclrtCreateEventExWithFlag(&other, ACL_EVENT_SYNC));
    SUCCEEDS(aclrtRecordEvent(other, NULL) || aclrtDestroyEvent(other));
    // The plain kind takes its place at its first record, and keeps it.
    SUCCEEDS(aclrtCreateEvent(&plain));
    EXPECT(aclrtRecordEvent(plain, NULL), 207007);
    SUCCEEDS(aclrtDestroyEvent(events[0]));
    SUCCEEDS(aclrtRecordEvent(plain, NULL) || aclrtRecordEvent(plain, NULL));
    EXPECT(aclrtCreateEventWithFlag(&other, ACL_EVENT_SYNC), 207007);

    SUCCEEDS(aclrtSetDevice(1));
    SUCCEEDS(aclrtCreateEventWithFlag(&other, ACL_EVENT_SYNC));
    SUCCEEDS(aclrtDestroyEvent(other) || aclrtDestroyEvent(plain));
    for (int number = 1; number < most; number++) {
        SUCCEEDS(aclrtDestroyEvent(events[number]));
    }
    SUCCEEDS(aclrtResetDevice(1) || aclrtResetDevice(0));
}

static void a_context_needs_room_for_its_default_stream(void) {
    static aclrtStream streams[511];
    aclrtContext context;
    SUCCEEDS(aclsimSetProduct("Ascend310B"));
    SUCCEEDS(aclrtSetDevice(0));
    REFUSED(aclrtCreateStreamWithConfig(streams, 0, ACL_STREAM_DEVICE_USE_ONLY), 207000, "Ascend310B");
    for (int number = 0; number < 511; number++) {
        streams[number] = new_stream();
    }
    REFUSED(aclrtCreateContext(&context, 0), 207008, "512 streams");
    for (int number = 0; number < 511; number++) {
        SUCCEEDS(aclrtDestroyStream(streams[number]));
    }
    SUCCEEDS(aclrtResetDevice(0));
}

static void a_thread_serves_one_device_and_a_process_has_1024(void) {
    static aclrtStream streams[1025];
    SUCCEEDS(aclsimSetProduct("Ascend910B"));
    SUCCEEDS(aclrtSetDevice(0));
    for (int number = 0; number <= 1024; number++) {
        streams[number] = new_stream();
        EXPECT(aclrtSubscribeReport(number + 1, streams[number]), number < 1024 ? 0 : 507000);
    }
    SUCCEEDS(aclrtSubscribeReport(1, streams[1024]));
    SUCCEEDS(aclrtSetDevice(1));
    REFUSED(aclrtSubscribeReport(2, NULL), 107012, "one device");
    SUCCEEDS(aclrtUnSubscribeReport(2, streams[1]));
    SUCCEEDS(aclrtSubscribeReport(2, NULL));
    SUCCEEDS(aclrtResetDevice(1) || aclrtSetDevice(0));
    for (int number = 0; number <= 1024; number++) {
        SUCCEEDS(aclrtDestroyStream(streams[number]));
    }
    SUCCEEDS(aclrtResetDeviceForce(0));
}

// A worker may have the task in hand, so this counts steps that took at most two queries.
static void a_query_does_small_work_itself(void) {
    enum { STEPS = 200 };
    SUCCEEDS(aclrtSetDevice(0));
    char *memory = new_device(NULL, 64);
    int quick_steps = 0;
    for (int step = 0; step < STEPS; step++) {
        SUCCEEDS(aclrtMemsetAsync(memory, 64, step, 64, NULL));
        int queries = 0;
        for (aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY; status != ACL_STREAM_STATUS_COMPLETE; queries++) {
            SUCCEEDS(aclrtStreamQuery(NULL, &status));
        }
        quick_steps += queries <= 2;
    }
    CHECK(quick_steps > STEPS / 2);
    SUCCEEDS(aclrtFree(memory) || aclrtResetDevice(0));
}

int main(void) {
    events_that_can_be_waited_for_are_limited("Ascend310P", 1023);
    if (!getenv("C_TEST_SLOW")) {
        events_that_can_be_waited_for_are_limited("Ascend910", 65535);
        events_that_can_be_waited_for_are_limited("Ascend910B", MOST_EVENTS);
    }
    a_context_needs_room_for_its_default_stream();
    a_thread_serves_one_device_and_a_process_has_1024();
    a_query_does_small_work_itself();
    return 0;
}
