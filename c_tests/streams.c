// Streams, the three kinds of event, timeouts and both kinds of callback, all used correctly.

#include <pthread.h>
#include <unistd.h>

#include "lookup.h"

static aclrtStream first, second;
static sem_t gate;

static bool is_idle(aclrtStream stream) {
    aclrtStreamStatus status;
    SUCCEEDS(aclrtStreamQuery(stream, &status));
    return status == 0;
}

static bool is_recorded(aclrtEvent event) {
    aclrtEventRecordedStatus status;
    SUCCEEDS(aclrtQueryEventStatus(event, &status));
    return status == 1;
}

static bool are_waits_over(aclrtEvent event) {
    aclrtEventWaitStatus status;
    SUCCEEDS(aclrtQueryEventWaitStatus(event, &status));
    return status == 0;
}

static void configurations(void) {
    const uint32_t given[][2] = {{3, 0x3}, {99, 0x101}, {0xFFFFFFFF, 0}}, kept[][2] = {{3, 0x3}, {7, 0x1}, {0, 0}};
    aclrtStream stream;
    for (int row = 0; row < 3; row++) {
        uint32_t priority, flags;
        SUCCEEDS(aclrtCreateStreamWithConfig(&stream, given[row][0], given[row][1]));
        CHECK(aclrtStreamGetPriority(stream, &priority) == 0 && priority == kept[row][0]);
        CHECK(aclrtStreamGetFlags(stream, &flags) == 0 && flags == kept[row][1]);
        SUCCEEDS(aclrtDestroyStream(stream));
    }
    int32_t least, greatest;
    CHECK(aclrtDeviceGetStreamPriorityRange(&least, &greatest) == 0 && least == 7 && greatest == 0);
    SUCCEEDS(aclrtDeviceGetStreamPriorityRange(NULL, NULL));
    EXPECT(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_DEVICE_USE_ONLY | ACL_STREAM_FAST_SYNC), 107000);
    SUCCEEDS(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_PERSISTENT));
    REFUSED(aclrtLaunchHostFunc(stream, wait_at_gate, &gate), 207000, "ACL_STREAM_PERSISTENT");
    SUCCEEDS(aclrtSynchronizeStream(stream));
    SUCCEEDS(aclrtDestroyStream(stream));
}

static void the_default_stream_counts_against_the_limit(void) {
    static aclrtStream streams[1984];
    uint32_t room;
    SUCCEEDS(aclrtGetStreamAvailableNum(&room));
    EXPECT(room, 1983);
    for (uint32_t number = 0; number < room; number++) {
        streams[number] = new_stream();
    }
    EXPECT(aclrtCreateStream(&streams[room]), 207008);
    for (uint32_t number = 0; number < room; number++) {
        SUCCEEDS(aclrtDestroyStream(streams[number]));
    }
}

static void work_is_only_queued(void) {
    Lookup held = new_lookup(0), other = new_lookup(0);
    aclrtEvent event;
    SUCCEEDS(aclrtCreateEvent(&event));
    hold(first, &gate);
    SUCCEEDS(launch_lookup(&held, first));
    SUCCEEDS(aclrtRecordEvent(event, first));
    // The default stream is not ordered with the others.
    SUCCEEDS(launch_lookup(&other, NULL));
    SUCCEEDS(aclrtSynchronizeStreamWithTimeout(NULL, 60000));
    CHECK(holds_reversed_table(other.out) && !is_idle(first) && !is_recorded(event));

    REFUSED(aclrtSynchronizeStreamWithTimeout(first, 5), 507046, "5 ms");
    EXPECT(aclrtSynchronizeDeviceWithTimeout(5), 507046);
    EXPECT(aclrtSynchronizeEventWithTimeout(event, 5), 507047);
    for (int32_t timeout = -2; timeout <= 0; timeout += 2) {
        EXPECT(aclrtSynchronizeStreamWithTimeout(first, timeout), 107000);
        EXPECT(aclrtSynchronizeDeviceWithTimeout(timeout), 107000);
        EXPECT(aclrtSynchronizeEventWithTimeout(event, timeout), 107000);
    }
    // A host that only polls sees progress too.
    sem_post(&gate);
    while (!is_idle(first)) {
        usleep(200);
    }
    CHECK(holds_reversed_table(held.out));
    SUCCEEDS(aclrtDestroyEvent(event));
    destroy_lookup(&held);
    destroy_lookup(&other);
}

static void destruction_waits_unless_forced(void) {
    char *memory = new_device("....", 4);
    aclrtStream stream = new_stream();
    SUCCEEDS(aclrtMemsetAsync(memory, 4, 'a', 4, stream));
    SUCCEEDS(aclrtDestroyStream(stream));
    CHECK(device_holds(memory, "aaaa", 4));

    aclrtEvent never;
    SUCCEEDS(aclrtCreateEventWithFlag(&never, ACL_EVENT_SYNC));
    stream = new_stream();
    SUCCEEDS(aclrtStreamWaitEvent(stream, never));
    SUCCEEDS(aclrtMemsetAsync(memory, 4, 'b', 4, stream));
    SUCCEEDS(aclrtDestroyStreamForce(stream));
    CHECK(device_holds(memory, "aaaa", 4));
    SUCCEEDS(aclrtDestroyEvent(never));
    SUCCEEDS(aclrtFree(memory));
}

// The second stream copies what the first has filled.
static void hand_over(aclrtEvent event, bool waits_first) {
    char *filled = new_device("....", 4), *copy = new_device("....", 4);
    hold(first, &gate);
    SUCCEEDS(aclrtMemsetAsync(filled, 4, 'x', 4, first));
    SUCCEEDS(waits_first ? aclrtStreamWaitEvent(second, event) : aclrtRecordEvent(event, first));
    SUCCEEDS(waits_first ? aclrtRecordEvent(event, first) : aclrtStreamWaitEvent(second, event));
    SUCCEEDS(aclrtMemcpyAsync(copy, 4, filled, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, second));
    EXPECT(aclrtSynchronizeStreamWithTimeout(second, 5), 507046);
    sem_post(&gate);
    SUCCEEDS(aclrtSynchronizeStream(second));
    CHECK(is_recorded(event) && device_holds(copy, "xxxx", 4));
    SUCCEEDS(aclrtFree(filled));
    SUCCEEDS(aclrtFree(copy));
}

static void three_kinds_of_event(void) {
    aclrtEvent plain, flagged, extended, timer;
    aclrtEventStatus status;
    EXPECT(aclrtCreateEventWithFlag(&flagged, 0), 107000);
    EXPECT(aclrtCreateEventExWithFlag(&extended, ACL_EVENT_SYNC | ACL_EVENT_IPC), 107000);
    SUCCEEDS(aclrtCreateEvent(&plain));
    SUCCEEDS(aclrtCreateEventWithFlag(&flagged, ACL_EVENT_SYNC));
    SUCCEEDS(aclrtCreateEventExWithFlag(&extended, ACL_EVENT_SYNC));
    SUCCEEDS(aclrtCreateEventWithFlag(&timer, ACL_EVENT_TIME_LINE));

    CHECK(!is_recorded(plain) && !is_recorded(flagged) && is_recorded(extended));
    CHECK(aclrtQueryEvent(plain, &status) == 0 && status == 0);
    EXPECT(aclrtQueryEvent(extended, &status), 207000);
    SUCCEEDS(aclrtSynchronizeEvent(flagged));
    REFUSED(aclrtStreamWaitEvent(second, plain), 107000, "never recorded");
    SUCCEEDS(aclrtStreamWaitEvent(second, extended));
    SUCCEEDS(aclrtSynchronizeStream(second));
    EXPECT(aclrtResetEvent(extended, first), 207000);
    EXPECT(aclrtStreamWaitEvent(second, timer), 207000);
    EXPECT(aclrtResetEvent(timer, first), 207000);

    for (int round = 0; round < 2; round++) {
        hand_over(plain, false);
        hand_over(extended, false);
        hand_over(flagged, true);
        SUCCEEDS(aclrtResetEvent(flagged, second));
    }
    CHECK(are_waits_over(flagged));
    SUCCEEDS(aclrtStreamWaitEvent(second, flagged));
    CHECK(!are_waits_over(flagged));
    SUCCEEDS(aclrtRecordEvent(flagged, first));
    SUCCEEDS(aclrtSynchronizeStream(second));
    CHECK(are_waits_over(flagged));

    float forward, backward;
    EXPECT(aclrtEventElapsedTime(&forward, plain, timer), 507000);
    hold(first, &gate);
    SUCCEEDS(aclrtRecordEvent(timer, first));
    EXPECT(aclrtEventElapsedTime(&forward, plain, timer), 107006);
    usleep(3000);
    sem_post(&gate);
    SUCCEEDS(aclrtSynchronizeEvent(timer));
    SUCCEEDS(aclrtEventElapsedTime(&forward, plain, timer));
    SUCCEEDS(aclrtEventElapsedTime(&backward, timer, plain));
    CHECK(forward >= 3 && backward == -forward);
    const aclrtEvent events[] = {plain, flagged, extended, timer};
    for (int number = 0; number < 4; number++) {
        SUCCEEDS(aclrtDestroyEvent(events[number]));
    }
}

typedef struct {
    char *pinned;
    char seen;
    pthread_t thread;
} Visit;

static void visit(void *data) {
    Visit *record = data;
    record->seen = record->pinned[0]++;
    record->thread = pthread_self();
}

static void *serve_one_callback(void *unused) {
    wait_at_gate(&gate);
    SUCCEEDS(aclrtProcessReport(-1));
    return unused;
}

// The callback changes a download before it is uploaded again.
static void round_trip(aclrtStream stream, const pthread_t *server) {
    Visit record = {.pinned = new_pinned(1)};
    char *memory = new_device("a", 1);
    SUCCEEDS(aclrtMemcpyAsync(record.pinned, 1, memory, 1, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    SUCCEEDS(server ? aclrtLaunchCallback(visit, &record, ACL_CALLBACK_BLOCK, stream)
                    : aclrtLaunchHostFunc(stream, visit, &record));
    SUCCEEDS(aclrtMemcpyAsync(memory, 1, record.pinned, 1, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    SUCCEEDS(aclrtSynchronizeStream(stream));
    CHECK(record.seen == 'a' && device_holds(memory, "b", 1));
    CHECK(server ? pthread_equal(record.thread, *server) : !pthread_equal(record.thread, pthread_self()));
    SUCCEEDS(aclrtFree(memory));
    SUCCEEDS(aclrtFreeHost(record.pinned));
}

static void callbacks(void) {
    const uint64_t self = pthread_self();
    round_trip(first, NULL);
    EXPECT(aclrtLaunchHostFunc(first, NULL, NULL), 107000);
    EXPECT(aclrtSubscribeReport(self, first), 107011);
    EXPECT(aclrtLaunchCallback(visit, NULL, ACL_CALLBACK_BLOCK, first), 107011);
    EXPECT(aclrtLaunchCallback(visit, NULL, ACL_CALLBACK_BLOCK, second), 107015);
    EXPECT(aclrtLaunchCallback(visit, NULL, (aclrtCallbackBlockType)2, second), 100000);
    EXPECT(aclrtProcessReport(0), 100000);
    EXPECT(aclrtProcessReport(5), 107012);

    pthread_t server;
    SUCCEEDS(pthread_create(&server, NULL, serve_one_callback, NULL));
    SUCCEEDS(aclrtSubscribeReport(server, second));
    sem_post(&gate);
    EXPECT(aclrtSubscribeReport(server, second), 107011);
    EXPECT(aclrtLaunchHostFunc(second, visit, NULL), 107011);
    round_trip(second, &server);
    EXPECT(aclrtUnSubscribeReport(self, second), 107012);
    SUCCEEDS(aclrtUnSubscribeReport(server, second));
    EXPECT(aclrtUnSubscribeReport(server, second), 107011);
    SUCCEEDS(pthread_join(server, NULL));

    // A callback that does not block lets its stream finish before it has run.
    char letter = 'a';
    Visit record = {.pinned = &letter};
    SUCCEEDS(aclrtSubscribeReport(self, second));
    EXPECT(aclrtProcessReport(5), 507012);
    SUCCEEDS(aclrtLaunchCallback(visit, &record, ACL_CALLBACK_NO_BLOCK, second));
    SUCCEEDS(aclrtSynchronizeStream(second));
    EXPECT(letter, 'a');
    SUCCEEDS(aclrtProcessReport(-1));
    EXPECT(letter, 'b');
    SUCCEEDS(aclrtUnSubscribeReport(self, second));
}

static void a_wait_with_a_flag_keeps_its_limit(void) {
    aclrtEvent event;
    SUCCEEDS(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    SUCCEEDS(aclrtStreamWaitEventWithFlag(first, event, 1, ACL_EVENT_WAIT_DEFAULT));
    REFUSED(aclrtSynchronizeStream(first), 107020, "1 s for an event");
    const uint32_t limits[] = {0, 1000, UINT32_MAX};
    for (int number = 0; number < 3; number++) {
        SUCCEEDS(aclrtStreamWaitEventWithFlag(first, event, limits[number], ACL_EVENT_WAIT_DEFAULT));
    }
    CHECK(!is_idle(first));
    SUCCEEDS(aclrtRecordEvent(event, second));
    SUCCEEDS(aclrtSynchronizeStream(first));
    SUCCEEDS(aclrtDestroyEvent(event));
}

int main(void) {
    start();
    configurations();
    the_default_stream_counts_against_the_limit();
    first = new_stream();
    second = new_stream();
    work_is_only_queued();
    destruction_waits_unless_forced();
    three_kinds_of_event();
    a_wait_with_a_flag_keeps_its_limit();
    callbacks();
    SUCCEEDS(aclrtDestroyStream(first));
    SUCCEEDS(aclrtDestroyStream(second));
    finish();
    return 0;
}
