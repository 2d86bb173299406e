// One stream hands work out to many through an event, and gathers it again through one event each.
#include "job.h"

enum { ROUNDS = 50, WIDTH = 64 };

const long base_size = 50;
const char unit[] = "streams";

static void job(long count) {
    aclrtStream hub = new_stream(), streams[count];
    aclrtEvent ready = new_event(), done = new_event();
    char *input = new_device(WIDTH), *parts = new_device(count * WIDTH);
    for (long stream = 0; stream < count; stream++) {
        streams[stream] = new_stream();
    }
    for (int round = 0; round < ROUNDS; round++) {
        CHECK(aclrtMemsetAsync(input, WIDTH, round, WIDTH, hub) || aclrtRecordEvent(ready, hub));
        for (long stream = 0; stream < count; stream++) {
            char *part = parts + stream * WIDTH;
            CHECK(aclrtStreamWaitEvent(streams[stream], ready));
            CHECK(aclrtMemcpyAsync(part, WIDTH, input, WIDTH, ACL_MEMCPY_DEVICE_TO_DEVICE, streams[stream]));
            CHECK(aclrtRecordEvent(done, streams[stream]) || aclrtStreamWaitEvent(hub, done));
        }
    }
}
