// Where the fault of a task comes out, in both failure modes.

// findings: index-out-of-range

#include <unistd.h>

#include "lookup.h"

static void a_fault_is_returned_once(aclrtStream stream, aclrtStream other, const Lookup *bad, const Lookup *good) {
    SUCCEEDS(launch_lookup(bad, stream));
    SUCCEEDS(launch_lookup(good, stream));
    aclrtStreamStatus status;
    do {
        usleep(200);
        SUCCEEDS(aclrtStreamQuery(stream, &status));
    } while (status != ACL_STREAM_STATUS_COMPLETE);
    CHECK(holds_reversed_table(good->out));
    SUCCEEDS(aclrtSynchronizeStream(other));
    REFUSED(aclrtSynchronizeStream(stream), 507035, "308");
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 507035);
    SUCCEEDS(aclrtSynchronizeStream(stream));

    SUCCEEDS(launch_lookup(bad, other));
    REFUSED(aclrtSynchronizeDevice(), 507035, "EZ9999: ");
    SUCCEEDS(aclrtSynchronizeStream(other));

    // A pageable copy synchronises, so it takes the fault and copies nothing.
    int32_t host = -1;
    SUCCEEDS(launch_lookup(bad, stream));
    EXPECT(aclrtMemcpyAsync(&host, 4, good->table, 4, ACL_MEMCPY_DEVICE_TO_HOST, stream), 507035);
    EXPECT(host, -1);
    SUCCEEDS(aclrtSynchronizeStream(stream));
}

static void a_fault_stops_the_context(aclrtStream stream, aclrtStream other, const Lookup *bad, const Lookup *good) {
    aclrtEvent event;
    sem_t gate;
    char *memory = new_device("kept", 4);
    SUCCEEDS(aclrtCreateEvent(&event));
    SUCCEEDS(aclrtSetStreamFailureMode(stream, ACL_STOP_ON_FAILURE));
    SUCCEEDS(aclrtSetStreamFailureMode(stream, 3));
    EXPECT(aclrtSetStreamFailureMode(stream, ACL_CONTINUE_ON_FAILURE), 207000);
    hold(stream, &gate);
    SUCCEEDS(launch_lookup(bad, stream));
    SUCCEEDS(aclrtMemsetAsync(memory, 4, 0, 4, stream));
    SUCCEEDS(aclrtRecordEvent(event, stream));
    sem_post(&gate);

    aclrtStreamStatus status;
    aclrtEventRecordedStatus recorded;
    EXPECT(aclrtSynchronizeStream(stream), 507035);
    EXPECT(aclrtSynchronizeStream(stream), 507035);
    EXPECT(aclrtSynchronizeStream(other), 507035);
    EXPECT(aclrtSynchronizeDevice(), 507035);
    EXPECT(aclrtSynchronizeEvent(event), 507035);
    EXPECT(aclrtStreamQuery(other, &status), 507035);
    EXPECT(aclrtQueryEventStatus(event, &recorded), 507035);
    EXPECT(aclrtMemsetAsync(memory, 4, 0, 4, other), 507035);
    EXPECT(launch_lookup(good, other), 361001);
    CHECK(device_holds(memory, "kept", 4));
    SUCCEEDS(aclrtFree(memory));
    SUCCEEDS(aclrtDestroyEvent(event));
}

int main(void) {
    start();
    // The second round shows that a reset ends the stop.
    for (int round = 0; round < 2; round++) {
        aclrtStream stream = new_stream(), other = new_stream();
        Lookup bad = new_lookup(308), good = new_lookup(0);
        a_fault_is_returned_once(stream, other, &bad, &good);
        a_fault_stops_the_context(stream, other, &bad, &good);
        destroy_lookup(&bad);
        destroy_lookup(&good);
        SUCCEEDS(aclrtDestroyStream(stream));
        SUCCEEDS(aclrtDestroyStream(other));
        SUCCEEDS(aclrtResetDevice(0));
        SUCCEEDS(aclrtSetDevice(0));
    }
    finish();
    return 0;
}
